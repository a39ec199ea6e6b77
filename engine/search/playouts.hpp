#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/rules/turn_batch.hpp"
#include "engine/search/position.hpp"

namespace congkak::search {

/// Where a playout stops: at the end of the game, or for Goal::win at a majority of the seeds.
struct Finish {
  Goal goal = Goal::win;
  int total_seeds = 0;

  bool is_reached(const State& state) const {
    return state.over() || (goal == Goal::win && has_majority(state, total_seeds));
  }
};

/// Plays random games, with their ordinary turns in batches.
class Playouts {
 public:
  /// Plays each of `states`, which share their rules and are in the last round, until `finish`.
  /// Each gets its own seed from `random`, so the outcomes do not depend on the SowingMethod.
  void play(std::span<State> states, const Finish& finish, Random& random);

 private:
  struct Playout {
    State* state = nullptr;
    Random random;
  };

  template <int kBytes>
  void play_turns(std::unique_ptr<TurnBatch<kBytes>>& batch, const Finish& finish);

  bool batched_ = sowing_method() != SowingMethod::one_by_one;
  std::vector<Playout> playing_;  ///< In the order of the batch's moves.
  Rules rules_;                   ///< The rules that `narrow_` and `wide_` were built for.
  std::unique_ptr<TurnBatch<16>> narrow_;
  std::unique_ptr<TurnBatch<32>> wide_;
};

}  // namespace congkak::search
