#pragma once

#include <cstdint>
#include <optional>

#include "engine/search/solver.hpp"

namespace congkak::search {

/// What one choice did to the value of the game, for the player who made it.
struct Judgement {
  enum class Kind : std::uint8_t {
    kept,     ///< It could have lost value, and did not.
    mistake,  ///< It lost value.
    free,  ///< Nothing was at stake: there was one legal hole, or the result was settled or lost.
    unknown,  ///< Not proved within the budget.
  };

  Kind kind = Kind::unknown;
  std::optional<double> before;  ///< `before` and `after` are set for `kept` and `mistake`.
  std::optional<double> after;
  int better_hole = 0;  ///< For a mistake: a hole that keeps the value.

  /// The value that it is proved to have lost.
  double loss() const { return kind == Kind::mistake && before && after ? *before - *after : 0; }
};

/// Judges the choice of `hole` by `seat`. A blind choice is measured against the opponent's
/// equilibrium strategy, whatever the opponent really chose. Before the last round a choice is
/// unknown, unless it is forced.
Judgement judge(const State& state, Seat seat, int hole, Solver& solver);

}  // namespace congkak::search
