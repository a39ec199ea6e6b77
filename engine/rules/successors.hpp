#pragma once

// Internal to the engine. A bot should include <congkak/rules.hpp>.

#include <array>
#include <optional>
#include <variant>

#include "engine/rules/sowing_method.hpp"
#include "engine/rules/turn_table.hpp"

namespace congkak {

/// The states after each choice of a race or an ordinary turn, in the order of their holes.
class Successors {
 public:
  int size() const { return size_; }
  int hole(int index) const { return holes_[index]; }
  const State& operator[](int index) const { return rooms_[index].state; }

 private:
  friend class Sower;

  /// Uninitialised storage, since constructing a State would cost as much as sowing it.
  union Room {
    Room() {}
    State state;
  };

  int size_ = 0;
  std::array<int, kMaxHoles> holes_;
  std::array<Room, kMaxHoles> rooms_;
};

/// Plays all the choices of a state in lockstep, one handful of each at a time. The processor then
/// overlaps their relays, and mispredicts one branch in total instead of one per choice.
class Sower {
 public:
  void play_choices(const State& state, Successors& successors);

 private:
  template <int kBytes, int kLanes>
  static void play_together(const TurnTable<kBytes>& table, const State& state,
                            Successors& successors);

  SowingMethod method_ = sowing_method();
  Rules rules_;  ///< The rules that `table_` was built for.
  std::variant<std::monostate, TurnTable<16>, TurnTable<32>> table_;
};

}  // namespace congkak
