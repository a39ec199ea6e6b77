#include "engine/search/judge.hpp"

#include <algorithm>
#include <cmath>

#include "engine/search/solution.hpp"

namespace congkak::search {
namespace {

using Kind = Judgement::Kind;

/// Looser than kTolerance, since it compares sums of rounded probabilities.
constexpr double kSameValue = 1e-6;

std::optional<double> if_exact(const Bounds& bounds) {
  return bounds.exact() ? std::optional(bounds.lower) : std::nullopt;
}

Judgement judge_blind(const State& state, Seat seat, int hole, Solver& solver) {
  const Solution solution = solve(state, solver);
  const auto mine = solution.strategy(seat);
  const auto theirs = solution.strategy(opponent(seat));
  if (!mine || !theirs) return {};
  const double value = solution.value().for_seat(seat).lower;
  if (value < solver.worst(state, seat) + kSameValue) return {Kind::free, value, value};

  const HoleSet legal = state.legal(seat);
  int row = 0;
  while (legal[row] != hole) ++row;
  const BoundedMatrix matrix = solution.matrix(seat);
  const double earned = matrix.lower.earns(row, *theirs);
  if (earned > value - kSameValue) return {Kind::kept, value, value};
  if (matrix.upper.earns(row, *theirs) > earned + kSameValue) return {Kind::unknown, value};
  const Mix& best = *mine;
  return {Kind::mistake, value, std::round(earned * 1e9) / 1e9 + 0.0,
          legal[static_cast<int>(std::ranges::max_element(best) - best.begin())]};
}

Judgement judge_choice(const State& state, int hole, Solver& solver) {
  const Seat seat = state.chooser();
  const State next = after(state, hole);
  Bounds chosen;
  {
    const Budget::Ration limit(solver.budget(), 0.5);
    chosen = solver.value(next, seat);
  }
  // The state is worth at least what its successor is, which often settles it without a search.
  const Bounds floor{.lower = chosen.lower};
  const Bounds before = solver.value(state, seat, floor) & floor;
  if (before.upper < solver.worst(state, seat) + kSameValue) {
    return {Kind::free, before.lower, before.lower};
  }
  chosen.upper = std::min(chosen.upper, before.upper);
  if (!chosen.exact()) chosen = chosen & solver.value(next, seat);

  Judgement judgement{Kind::unknown, if_exact(before), if_exact(chosen)};
  if (chosen.lower > before.upper - kSameValue) return {Kind::kept, chosen.lower, chosen.lower};
  if (before.exact() && chosen.exact() && chosen.upper < before.lower - kSameValue) {
    judgement.kind = Kind::mistake;
    judgement.better_hole = solver.hole_worth(state, before.lower);
  }
  return judgement;
}

}  // namespace

Judgement judge(const State& state, Seat seat, int hole, Solver& solver) {
  const bool forced = state.legal(seat).size() == 1;
  if (!in_last_round(state)) return {forced ? Kind::free : Kind::unknown};
  if (forced || (solver.goal() == Goal::win && has_majority(state, state.total_seeds()))) {
    const auto value = if_exact(solver.known(state, seat));
    return {Kind::free, value, value};
  }
  return state.turn == Turn::both ? judge_blind(state, seat, hole, solver)
                                  : judge_choice(state, hole, solver);
}

}  // namespace congkak::search
