#include "engine/search/plan.hpp"

#include <algorithm>

namespace congkak::search {
namespace {

/// The node limit for choosing among equally good holes, which the proof does not need.
constexpr std::uint64_t kTieBreakNodes = 40'000;

struct TieBreak {
  int hole = 0;
  double gain = -1;  ///< What a random reply gives away, on average.
};

TieBreak break_tie(const State& state, double value, Solver& solver);

/// What `seat`, who is sure of `value`, gains if the opponent's next choice is a random one.
double gain_from_random_reply(const State& state, Seat seat, double value, Solver& solver) {
  if (state.over() || solver.budget().exhausted()) return 0;
  if (state.turn == turn_of(seat)) return std::max(0.0, break_tie(state, value, solver).gain);
  const Solution solution = solve(state, solver);
  double gain = 0;
  if (state.turn == Turn::both) {
    const Matrix mine = solution.matrix(seat).lower;
    const Matrix theirs = mine.for_opponent();
    const Mix mix = sharpest_optimal_mix(mine);
    for (int row = 0; row < theirs.rows; ++row)
      gain += std::max(0.0, -theirs.earns(row, mix) - value);
  } else {
    for (const auto& option : solution.options) {
      gain += std::max(0.0, option.value.for_seat(seat).lower - value);
    }
  }
  return gain / state.legal(opponent(seat)).size();
}

TieBreak break_tie(const State& state, double value, Solver& solver) {
  const Seat seat = state.chooser();
  unsigned bits = 0;
  {
    const Budget::Ration limit(solver.budget(), 0.5);
    for (const auto& option : solve(state, solver).options) {
      if (option.value.for_seat(seat).lower > value - kTolerance)
        bits |= 1U << option.step.hole(seat);
    }
  }
  const HoleSet keeping(bits);
  TieBreak best;
  int left = keeping.size();
  for (const int hole : keeping) {
    const Budget::Ration limit(solver.budget(), 0.95 / left--);
    const double gain = gain_from_random_reply(after(state, hole), seat, value, solver);
    if (gain > best.gain) best = {hole, gain};
  }
  return best;
}

std::optional<Plan> plan_choice(const State& state, Solver& solver) {
  const Seat seat = state.chooser();
  const double worst = solver.worst(state, seat);
  Bounds value;
  {
    // Reserve nodes to find the best hole again, in case the table has evicted its entry.
    const Budget::Ration limit(solver.budget(), 0.97);
    value = solver.value(state, seat);
  }
  if (value.lower < worst + kTolerance) return std::nullopt;
  int hole = solver.hole_worth(state, value.lower);
  if (hole == 0) return std::nullopt;
  if (solver.goal() == Goal::win && value.exact() && value.lower < 1) {
    const Budget::Ration limit(solver.budget(), kTieBreakNodes);
    if (const TieBreak preferred = break_tie(state, value.lower, solver); preferred.hole != 0)
      hole = preferred.hole;
  }
  return Plan::pure(hole, value);
}

std::optional<Plan> plan_blind(const State& state, Seat seat, Solver& solver) {
  // Prove the strategies first: the other entries only break ties between optimal strategies.
  solver.prove_strategies(state);
  const Solution solution = solve(state, solver);
  const Bounds value = solution.value().for_seat(seat);
  const auto rows = solution.strategy(seat);
  if (!rows || value.lower < solver.worst(state, seat) + kTolerance) return std::nullopt;
  return Plan::mixed(state.legal(seat), *rows, value);
}

}  // namespace

Plan Plan::pure(int hole, const Bounds& value) {
  Plan plan{.value = value};
  plan.holes[hole - 1] = 1;
  return plan;
}

Plan Plan::mixed(HoleSet legal, const Mix& rows, const Bounds& value) {
  Plan plan{.value = value};
  for (int row = 0; row < legal.size(); ++row) plan.holes[legal[row] - 1] = rows[row];
  return plan;
}

std::optional<Plan> proved_plan(const State& state, Seat seat, Solver& solver) {
  return state.turn == Turn::both ? plan_blind(state, seat, solver) : plan_choice(state, solver);
}

}  // namespace congkak::search
