#pragma once

#include <cstddef>
#include <mutex>
#include <unordered_map>

#include "engine/search/bounds.hpp"
#include "engine/search/endgame_table.hpp"
#include "engine/search/position.hpp"
#include "engine/search/proof_table.hpp"

namespace congkak::search {

/// The solvers' cache of proved bounds, in a fixed amount of memory. It may be shared between
/// threads, and between games with different rules and goals.
class Knowledge {
 public:
  explicit Knowledge(std::size_t bytes);

  ProofTable& turns() { return turns_; }
  EndgameTable& endgames() { return endgames_; }

  /// The bounds for State::chooser at a race or a blind choice. Mirrored states share an entry.
  Bounds find(const State& state, Goal goal) const;
  void add(const State& state, Goal goal, const Bounds& bounds);

  /// No search may be running.
  void clear();

 private:
  using Openings = std::unordered_map<State, Bounds, StateHash>;

  ProofTable turns_;
  std::size_t spare_bytes_;  ///< Shared by `endgames_` and `openings_`.
  EndgameTable endgames_;
  mutable std::mutex mutex_;
  std::array<Openings, 2> openings_;  ///< One for each goal.
};

}  // namespace congkak::search
