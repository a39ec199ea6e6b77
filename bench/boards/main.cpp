// Runs the solver on the start of every board, with a fixed budget for each, and prints the tables
// of docs/solved-boards.md. It uses one thread, so the tables are the same on every machine.

#include <cstdio>
#include <functional>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/search/solution.hpp"

namespace congkak::search {
namespace {

constexpr int kMostSeeds = 12;
constexpr std::string_view kOpen = "?";

using Describe = std::function<std::string(const State&, Solver&)>;

/// The holes of one optimal strategy.
std::string first_choice(const State& start, Solver& solver) {
  solver.prove_strategies(start);
  const Budget::Ration no_more_search(solver.budget(), std::uint64_t{0});
  const auto mix = solve(start, solver).strategy(Seat::south);
  if (!mix) return std::string(kOpen);
  std::vector<int> holes;
  for (int row = 0; row < start.rules.holes; ++row) {
    if ((*mix)[row] > kTolerance) holes.push_back(row + 1);
  }
  return fmt::format("{}", fmt::join(holes, ","));
}

std::string value_for_south(const State& start, Solver& solver) {
  const Bounds value = solver.value(start, Seat::south);
  return value.exact() ? fmt::format("{}", value.lower) : std::string(kOpen);
}

void print_table(std::string_view rules, Goal goal, std::uint64_t nodes, const Describe& describe) {
  Knowledge knowledge(std::size_t{128} << 20U);
  fmt::print("\n{}, goal {}, {} positions for each board\n\n| Holes |", rules, to_string(goal),
             nodes);
  for (int seeds = 1; seeds <= kMostSeeds; ++seeds) fmt::print(" {} |", seeds);
  fmt::print("\n|--:|");
  for (int seeds = 1; seeds <= kMostSeeds; ++seeds) fmt::print("--:|");
  for (int holes = 2; holes <= kMaxHoles; ++holes) {
    fmt::print("\n| **{}** |", holes);
    for (int seeds = 1; seeds <= kMostSeeds; ++seeds) {
      knowledge.clear();
      Budget budget(Limits{nodes});
      Solver solver(knowledge, goal, budget);
      const State start(parse_rules(fmt::format("{},holes={},seeds={}", rules, holes, seeds)));
      fmt::print(" {} |", describe(start, solver));
      std::fflush(stdout);
    }
  }
  fmt::print("\n");
}

}  // namespace
}  // namespace congkak::search

int main() {
  using namespace congkak;
  search::print_table("standard", Goal::win, 2'000'000, search::first_choice);
  search::print_table("opening=sequential", Goal::win, 2'000'000, search::value_for_south);
  search::print_table("kalah,capture=always", Goal::seeds, 5'000'000, search::value_for_south);
}
