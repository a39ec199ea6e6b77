#pragma once

// Internal to the engine. A bot should include <congkak/rules.hpp>.

#include <array>
#include <cstddef>
#include <span>

#include "engine/rules/sowing_method.hpp"
#include "engine/rules/turn_table.hpp"

namespace congkak {

/// Plays hundreds of ordinary turns in lockstep, one handful of each at a time. A turn played alone
/// costs a mispredicted branch when its relays end; here, finished turns are removed from the
/// active list without branches.
template <int kBytes>
class TurnBatch {
 public:
  static constexpr std::size_t kCapacity = 512;

  /// For states with these rules that have a turn table.
  explicit TurnBatch(const Rules& rules) : table_(rules), holes_(rules.holes) {}

  /// The moves in the order they were added; after play(), with their outcomes.
  std::span<Move<kBytes>> moves() { return {moves_.data(), size_}; }
  /// Keeps the first `size` moves, for the next play().
  void resize(std::size_t size) { size_ = size; }

  bool has_room_for_choices() const { return size_ + kMaxHoles <= kCapacity; }
  /// Adds a move for each legal hole.
  void add_choices(const Cells<kBytes>& cells, Seat chooser) {
    const Cells<kBytes> board = cells;
    const unsigned first = chooser == Seat::south ? 0 : holes_ + 1;
    Move<kBytes>* move = &moves_[size_];
    for (unsigned cell = first, end = first + holes_; cell < end; ++cell) {
      const unsigned seeds = cells.at[cell];
      move->cells = board;
      move->handful = TurnTable<kBytes>::lifted(chooser, cell, seeds);
      move += static_cast<int>(seeds != 0);
    }
    size_ = static_cast<std::size_t>(move - moves_.data());
  }

  void play();

 private:
  TurnTable<kBytes> table_;
  SowingMethod method_ = sowing_method();
  unsigned holes_;
  std::size_t size_ = 0;
  std::array<Move<kBytes>, kCapacity> moves_;
  std::array<Move<kBytes>*, kCapacity> relaying_{};
};

}  // namespace congkak
