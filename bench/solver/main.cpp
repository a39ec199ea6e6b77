// The positions that the solver needs, on one thread and from an empty table: for the first matrix
// of the standard game, and for the margin of ordinary turns with more and more seeds. Then the
// gain from all cores.

#include <algorithm>
#include <ctime>
#include <thread>
#include <vector>

#include <fmt/format.h>

#include "engine/rules/notation.hpp"
#include "engine/search/solution.hpp"

namespace congkak::search {
namespace {

constexpr std::uint64_t kFirstMatrixTarget = 3'000'000;
constexpr std::uint64_t kNodesForAMargin = 1'000'000;
constexpr int kPositions = 15;

bool report_matrix(Knowledge& knowledge, const char* steps) {
  knowledge.clear();
  Budget budget(Limits{kFirstMatrixTarget});
  Solver solver(knowledge, Goal::win, budget);
  const std::clock_t before = std::clock();
  const Solution solution = solve(replay(State(), parse_steps(steps)).state, solver);
  fmt::print("  after {:<10}{:>8} positions {:6.1f} ms{}\n", fmt::format("\"{}\"", steps),
             solution.nodes, 1e3 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC,
             solution.complete() ? "" : "  NOT SOLVED");
  return solution.complete();
}

/// An ordinary turn of a random game, with `seeds` or up to four fewer in the holes.
State position_with(int seeds, Random& random) {
  while (true) {
    State state;
    while (!state.over() && (state.phase() != Phase::turn || seeds_in_holes(state) > seeds)) {
      state.play(random.step(state));
    }
    if (seeds_in_holes(state) >= seeds - 4) return state;
  }
}

void report_margins(Knowledge& knowledge, int seeds) {
  Random random(static_cast<std::uint64_t>(seeds));
  std::vector<std::uint64_t> nodes;
  int solved = 0;
  const std::clock_t before = std::clock();
  for (int i = 0; i < kPositions; ++i) {
    knowledge.clear();
    Budget budget(Limits{kNodesForAMargin});
    Solver solver(knowledge, Goal::seeds, budget);
    solved += solver.value(position_with(seeds, random), Seat::south).exact() ? 1 : 0;
    nodes.push_back(budget.nodes());
  }
  std::ranges::sort(nodes);
  fmt::print("  {} seeds: {:>2} of {} solved, median {:>7} positions, {:.1f} s in all\n", seeds,
             solved, kPositions, nodes[kPositions / 2],
             static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC);
}

/// The margin after every hole of the same few positions, by the wall clock.
double seconds_on(int threads, Knowledge& knowledge) {
  Random random(1);
  const auto before = Clock::now();
  for (int i = 0; i < kPositions; ++i) {
    knowledge.clear();
    solve(position_with(40, random), knowledge, {.goal = Goal::seeds, .threads = threads});
  }
  return std::chrono::duration<double>(Clock::now() - before).count();
}

void report_threads(Knowledge& knowledge) {
  const int threads = static_cast<int>(std::thread::hardware_concurrency());
  if (threads < 2) return;
  const double alone = seconds_on(1, knowledge);
  fmt::print("{} threads are {:.2f} times as fast as one, which takes {:.1f} s\n", threads,
             alone / seconds_on(threads, knowledge), alone);
}

int measure_solver() {
  Knowledge knowledge(std::size_t{64} << 20U);
  knowledge.turns().wipe();
  fmt::print("Matrices of the standard game (target: at most {} positions)\n", kFirstMatrixTarget);
  bool solved = true;
  for (const char* steps : {"", "1+1", "1+1 2+2"})
    solved = report_matrix(knowledge, steps) && solved;
  fmt::print("Exact margins, within {} positions each\n", kNodesForAMargin);
  for (const int seeds : {20, 35, 50, 65, 80, 95}) report_margins(knowledge, seeds);
  report_threads(knowledge);
  return solved ? 0 : 1;
}

}  // namespace
}  // namespace congkak::search

int main() { return congkak::search::measure_solver(); }
