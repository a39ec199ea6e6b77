// What sowing many turns together gains, on one thread: in perft against a plain seed-by-seed
// loop, and in each search against State::play. All contenders must give the same answer.

#include <algorithm>
#include <cstdint>
#include <ctime>
#include <functional>
#include <stdexcept>
#include <vector>

#include <fmt/format.h>

#include "bench/engine/plain_board.hpp"
#include "engine/rules/perft.hpp"
#include "engine/search/monte_carlo.hpp"
#include "engine/search/playouts.hpp"
#include "engine/search/solver.hpp"

namespace congkak::search {
namespace {

/// Returns how many leaves or nodes it made.
using Work = std::function<std::uint64_t()>;

struct Contender {
  std::string_view name;
  Work work;
  double seconds = 1e9;
};

std::vector<Contender> by_each_method(const Work& work) {
  std::vector<Contender> contenders;
  for (const SowingMethod method : sowing_methods()) {
    contenders.push_back({to_string(method), [=] {
                            const SowingChoice choice(method);
                            return work();
                          }});
  }
  return contenders;
}

/// By CPU time, the best of several runs in turns, since other work on the host only slows a run.
void compare(std::string_view title, std::vector<Contender> contenders) {
  constexpr int kRuns = 7;
  const std::uint64_t count = contenders.front().work();
  for (int run = 0; run < kRuns; ++run) {
    for (Contender& contender : contenders) {
      const std::clock_t before = std::clock();
      if (contender.work() != count) {
        throw std::runtime_error(fmt::format("{}: {} disagrees", title, contender.name));
      }
      const double seconds = static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
      contender.seconds = std::min(contender.seconds, seconds);
    }
  }
  fmt::print("{}\n", title);
  for (const Contender& contender : contenders) {
    fmt::print("  {:<14}{:6.2f} million a second {:5.2f} times\n", contender.name,
               static_cast<double>(count) / contender.seconds / 1e6,
               contenders.front().seconds / contender.seconds);
  }
  std::fflush(stdout);
}

/// The first ordinary turn of each of some random games.
std::vector<State> early_turns(const Rules& rules) {
  Random random(1);
  std::vector<State> states(5, State(rules));
  for (State& state : states) {
    while (state.phase() != Phase::turn) state.play(random.step(state));
  }
  return states;
}

/// `search` gets `nodes` in each of the early turns.
template <typename Search>
Work searching(const Rules& rules, std::uint64_t nodes, Search search) {
  return [=, states = early_turns(rules)] {
    std::uint64_t total = 0;
    for (const State& state : states) {
      Budget budget(Limits{nodes});
      Random random(1);
      search(state, budget, random);
      total += budget.nodes();
    }
    return total;
  };
}

void compare_searches(const Rules& rules) {
  const auto title = [&](const char* what) {
    return fmt::format("{}, {}", what, to_string(rules));
  };
  Knowledge knowledge(std::size_t{16} << 20U);
  compare(title("Solver nodes"),
          by_each_method(searching(rules, 20'000, [&](const State& state, Budget& budget, Random&) {
            knowledge.clear();
            Solver(knowledge, Goal::seeds, budget).value(state, state.chooser());
          })));
  compare(title("Alpha-beta nodes"),
          by_each_method(searching(rules, 20'000, [](const State& state, auto&... limits) {
            const Seat seat = state.chooser();
            AlphaBeta().advise(state, seat, state.legal(seat), Goal::seeds, kMaxDepth, limits...);
          })));
  compare(title("Monte Carlo playouts"),
          by_each_method(searching(rules, 20'000, [](const State& state, auto&... limits) {
            MonteCarlo().advise(state, state.chooser(), Goal::win, limits...);
          })));
}

std::uint64_t random_kalah_games() {
  constexpr std::size_t kGames = 100'000;
  const State start(preset_rules("kalah"));
  std::vector<State> games(kGames, start);
  Random random(1);
  Playouts().play(games, {Goal::seeds, start.total_seeds()}, random);
  return static_cast<std::uint64_t>(std::ranges::count_if(games, &State::over));
}

void compare_engines() {
  const Rules wide{.holes = 10, .seeds = 10};
  auto contenders =
      by_each_method([] { return perft(State({.opening = Opening::sequential}), 9); });
  contenders.insert(contenders.begin(), {"seed by seed", [] { return plain_perft(9); }});
  compare("Leaves of perft 9, opening=sequential (target: 5 times)", contenders);
  contenders = by_each_method([] { return perft(State(preset_rules("kalah")), 10); });
  contenders.insert(contenders.begin(), {"seed by seed", [] { return plain_kalah_perft(10); }});
  compare("Leaves of perft 10, kalah (target: 3 times)", contenders);
  compare("Random games of kalah", by_each_method(random_kalah_games));
  compare("Leaves of perft 7, holes=10,seeds=10,opening=sequential", by_each_method([&] {
            return perft(State({wide.holes, wide.seeds, Opening::sequential}), 7);
          }));
  compare_searches({});
  compare_searches(wide);
}

}  // namespace
}  // namespace congkak::search

int main() {
  try {
    congkak::search::compare_engines();
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
