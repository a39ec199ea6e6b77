#include "bots/solver/solver_bot.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <utility>

#include "bots/common/thinking.hpp"

namespace congkak::bots {
namespace {

using search::Bounds;
using search::Budget;
using search::Solver;

/// Once the winner is known, extra seeds are worth only a short search.
constexpr std::uint64_t kNodesWhenDecided = 300;
/// In a lost game the bot plays for seeds: a narrow margin is the easiest for the opponent to lose.
constexpr std::uint64_t kNodesWhenLost = 10'000;

std::string_view source_of(const Bounds& value) { return value.exact() ? "proof" : "bounds"; }

search::Solution solve_with(double share, const State& state, Solver& solver) {
  const Budget::Ration limit(solver.budget(), share);
  return search::solve(state, solver);
}

std::optional<search::Plan> plan_with(double share, const State& state, Seat seat, Solver& solver) {
  const Budget::Ration limit(solver.budget(), share);
  return search::proved_plan(state, seat, solver);
}

/// The equilibrium of a blind choice whose entries are taken as the middles of their bounds.
int likeliest_blind_choice(const search::Solution& solution, Seat seat, Random& random) {
  const search::BoundedMatrix bounds = solution.matrix(seat);
  search::Matrix middles = bounds.lower;
  for (int row = 0; row < middles.rows; ++row) {
    for (int column = 0; column < middles.columns; ++column) {
      middles.payoff[row][column] = bounds.at(row, column).middle();
    }
  }
  return solution.state.legal(seat)[search::draw_from(search::equilibrium(middles).rows, random)];
}

/// The holes that may still turn out to be the best.
HoleSet candidate_holes(const search::Solution& solution, Seat seat) {
  const auto upper_bound = [&](const search::Solution::Option& option) {
    return option.value.for_seat(seat).upper;
  };
  const double highest = upper_bound(std::ranges::max(solution.options, {}, upper_bound));
  unsigned bits = 0;
  for (const auto& option : solution.options) {
    if (upper_bound(option) == highest) bits |= 1U << option.step.hole(seat);
  }
  return HoleSet(bits);
}

}  // namespace

SolverBot::SolverBot(search::Book book, std::size_t memory_bytes)
    : book_(std::move(book)), knowledge_(memory_bytes) {
  knowledge_.turns().wipe();
}

kit::Choice SolverBot::choose(const protocol::Request& request, kit::Table& table) {
  Budget budget(limits_of(request));
  // With a node budget, an answer must not depend on what the process was asked before.
  if (request.nodes) knowledge_.clear();
  const SearchContext context{search::as_last_round(request.state), request.seat, budget,
                              table.random};
  const HoleSet legal = request.state.legal(request.seat);
  if (legal.size() == 1) return {legal[0], "source=forced nodes=0"};

  const bool to_win = search::goal_of_round(request.state, table.game.goal) == Goal::win;
  const auto [hole, source, value] = to_win ? play_to_win(context) : play_for_seeds(context);
  std::array<char, 64> proved{};
  if (value.exact()) {
    std::snprintf(proved.data(), proved.size(), " value=%.4g", value.lower);
  } else {
    std::snprintf(proved.data(), proved.size(), " lower=%.4g upper=%.4g", value.lower, value.upper);
  }
  return {hole, "source=" + std::string(source) + proved.data() +
                    " nodes=" + std::to_string(budget.nodes())};
}

SolverBot::Decision SolverBot::play_to_win(const SearchContext& context) {
  const auto& [state, seat, budget, random] = context;
  if (const search::Plan* plan = book_.find(state, seat)) {
    return {plan->draw(random), "book", plan->value};
  }
  Solver solver(knowledge_, Goal::win, budget);
  const bool decided = search::has_majority(state, state.total_seeds());
  if (const auto plan = decided ? std::nullopt : plan_with(0.65, state, seat, solver)) {
    return {plan->draw(random), source_of(plan->value), plan->value};
  }
  if (const Bounds value = solver.known(state, seat); decided || value.upper == -1) {
    const Budget::Ration limit(budget, decided ? kNodesWhenDecided : kNodesWhenLost);
    return {play_for_seeds(context).hole, "proof", value};
  }

  const bool blind = state.turn == Turn::both;
  const search::Solution solution = solve_with(blind ? 0.95 : 0.3, state, solver);
  const Bounds value = solution.value().for_seat(seat);
  if (blind) return {likeliest_blind_choice(solution, seat, random), "bounds", value};
  if (const int hole = value.lower > -1 ? solver.hole_worth(state, value.lower) : 0) {
    return {hole, source_of(value), value};
  }
  return {heuristic_search(context, candidate_holes(solution, seat), Goal::win).hole, "search",
          value};
}

SolverBot::Decision SolverBot::play_for_seeds(const SearchContext& context) {
  const auto& [state, seat, budget, random] = context;
  if (state.turn == Turn::both) return choose_blind_for_seeds(context);
  Solver solver(knowledge_, Goal::seeds, budget);
  const auto plan = plan_with(0.7, state, seat, solver);
  if (plan && plan->value.exact()) return {plan->draw(random), "proof", plan->value};

  // The solver finds long runs of extra turns; the heuristic search judges quiet positions better.
  const search::Advice advice = heuristic_search(context, state.legal(seat), Goal::seeds);
  if (plan && plan->value.lower >= advice.score) return {plan->draw(random), "bounds", plan->value};
  return {advice.hole, "search", solver.known(state, seat)};
}

/// A won opening is usually won by many seeds, so the plan for Goal::win is a good fallback.
SolverBot::Decision SolverBot::choose_blind_for_seeds(const SearchContext& context) {
  const auto& [state, seat, budget, random] = context;
  Solver solver(knowledge_, Goal::seeds, budget);
  if (const search::Plan* plan = book_.find(state, seat)) {
    return {plan->draw(random), "book", solver.known(state, seat)};
  }
  Solver win_solver(knowledge_, Goal::win, budget);
  const auto plan = plan_with(0.5, state, seat, win_solver);
  const search::Solution solution = search::solve(state, solver);
  const Bounds value = solution.value().for_seat(seat);
  if (solution.complete()) return {likeliest_blind_choice(solution, seat, random), "proof", value};
  return {plan ? plan->draw(random) : likeliest_blind_choice(solution, seat, random), "bounds",
          value};
}

search::Advice SolverBot::heuristic_search(const SearchContext& context, HoleSet candidates,
                                           Goal goal) {
  const auto& [state, seat, budget, random] = context;
  return heuristic_.advise(state, seat, candidates, goal, search::kMaxDepth, budget, random);
}

}  // namespace congkak::bots
