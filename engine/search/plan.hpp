#pragma once

#include <optional>

#include "engine/search/solution.hpp"

namespace congkak::search {

/// How one player should choose.
struct Plan {
  Mix holes{};   ///< The probability of each hole, from hole 1.
  Bounds value;  ///< The state's value for that player. The plan secures the lower bound.

  static Plan pure(int hole, const Bounds& value);
  /// `rows` is a mix of the holes in `legal`.
  static Plan mixed(HoleSet legal, const Mix& rows, const Bounds& value);

  int draw(Random& random) const { return draw_from(holes, random) + 1; }
};

/// The best play for `seat` that the solver can prove; nothing if it is no better than any other.
/// Without a win, it prefers among equal choices the one that gains most from a random reply.
std::optional<Plan> proved_plan(const State& state, Seat seat, Solver& solver);

}  // namespace congkak::search
