#include <array>
#include <string_view>

#include <fmt/format.h>

#include "arena/ratings/match.hpp"
#include "arena/ratings/ratings.hpp"
#include "bench/statistics/simulations.hpp"
#include "tests/stats/simulation.hpp"

namespace congkak::arena::simulation {
namespace {

constexpr int kIntervalsPerCell = 10'000;

struct PoolSize {
  int bots;
  int games;  ///< For each pairing.
};

struct NamedConditions {
  std::string_view name;
  Conditions conditions;
};

/// In percent. Two bots are judged as `match` judges them, and more as the standings do.
double coverage(PoolSize pool, const Conditions& conditions) {
  int intervals = 0;
  int covered = 0;
  for (std::uint64_t seed = 1; intervals < kIntervalsPerCell; ++seed) {
    const World world = random_world(pool.bots, pool.bots == 2 ? 75 : 150, conditions, seed);
    const Tally tally = world.round_robin(pool.games);
    if (pool.bots == 2) {
      const MatchEstimate match = estimate_match(tally.pairing(0, 1).counted).value();
      covered += std::abs(match.elo - (world.elo[0] - world.elo[1])) <= match.error;
      ++intervals;
    } else {
      covered += world.ratings_within_error(rate(tally));
      intervals += pool.bots;
    }
  }
  return 100.0 * covered / intervals;
}

}  // namespace

bool check_interval_coverage() {
  constexpr std::array<PoolSize, 4> kPoolSizes{{{2, 200}, {4, 100}, {10, 20}, {50, 4}}};
  constexpr std::array<NamedConditions, 6> kConditions{{
      {"no draws", {}},
      {"draws", {.draws = 0.3}},
      {"many draws", {.draws = 0.7}},
      {"openings favour a seat", {.seat_bias = 0.7}},
      {"the same, with draws", {.draws = 0.3, .seat_bias = 0.7}},
      {"openings suit a bot", {.draws = 0.3, .bot_bias = 0.7}},
  }};
  fmt::print("95% intervals that hold the true rating, of {} a cell (target: 93 to 97%)\n{:<26}",
             kIntervalsPerCell, "bots x games a pairing");
  for (const PoolSize pool : kPoolSizes)
    fmt::print("{:>10}", fmt::format("{} x {}", pool.bots, pool.games));
  fmt::print("\n");
  bool all_met = true;
  for (const auto& [name, conditions] : kConditions) {
    fmt::print("{:<26}", name);
    bool met = true;
    for (const PoolSize pool : kPoolSizes) {
      const double percent = coverage(pool, conditions);
      fmt::print("{:>9.1f}%", percent);
      met = met && percent >= 93 && percent <= 97;
    }
    fmt::print("  {}\n", mark(met));
    all_met = all_met && met;
  }
  fmt::print("\n");
  return all_met;
}

}  // namespace congkak::arena::simulation
