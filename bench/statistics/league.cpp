#include <array>

#include <fmt/format.h>

#include "arena/formats/format.hpp"
#include "arena/ratings/ratings.hpp"
#include "bench/statistics/simulations.hpp"
#include "tests/stats/simulation.hpp"

namespace congkak::arena::simulation {
namespace {

constexpr int kLeagueBots = 50;
constexpr int kPoolsPerRow = 60;

struct Trial {
  double deviation;       ///< Of the true ratings.
  int games_per_pairing;  ///< In the round robin.
  /// A league gains by leaving out lopsided pairings. A pool of close bots has few, so it is only
  /// shown.
  bool has_target;
};

/// Of all pairs of bots, the percentage that the ratings put in the wrong order.
double misordered(const World& world, const Ratings& ratings) {
  int wrong = 0;
  for (int high = 0; high < world.bots(); ++high) {
    for (int low = high + 1; low < world.bots(); ++low) {
      wrong += world.elo[ratings.ranking[high]] < world.elo[ratings.ranking[low]];
    }
  }
  return 200.0 * wrong / (world.bots() * (world.bots() - 1));
}

Tally play_league(const World& world, int games) {
  const auto league = make_schedule({{.name = "league"}, world.names()});
  std::vector<Outcome> outcomes;
  while (std::ssize(outcomes) < games) {
    outcomes.push_back(world.play(league->next().value()));
    league->record(outcomes.back());
  }
  return tally_of(world.bots(), std::move(outcomes));
}

bool compare_with_round_robin(const Trial& trial) {
  const int games = kLeagueBots * (kLeagueBots - 1) / 2 * trial.games_per_pairing;
  double round_robin = 0;
  double league = 0;
  int covered = 0;
  for (int seed = 1; seed <= kPoolsPerRow; ++seed) {
    const World world = random_world(kLeagueBots, trial.deviation, {.draws = 0.1}, seed);
    round_robin += misordered(world, rate(world.round_robin(trial.games_per_pairing)));
    const Ratings ratings = rate(play_league(world, games / 2), {}, Matchmaking::by_results);
    league += misordered(world, ratings);
    covered += world.ratings_within_error(ratings);
  }
  const bool met = league <= round_robin;
  fmt::print("{:>10g}{:>13}{:>11.2f}%{:>9}{:>11.2f}%{:>9.1f}%  {}\n", trial.deviation, games,
             round_robin / kPoolsPerRow, games / 2, league / kPoolsPerRow,
             100.0 * covered / (kLeagueBots * kPoolsPerRow),
             trial.has_target ? mark(met) : "(no target)");
  return met || !trial.has_target;
}

}  // namespace

bool check_league_efficiency() {
  constexpr std::array<Trial, 5> kTrials{
      {{400, 10, true}, {300, 4, true}, {300, 20, true}, {200, 10, false}, {100, 10, false}}};
  fmt::print(
      "Couples of {} bots ranked the wrong way round, over {} fields a row (target: in a wide\n"
      "field the league does as well as the round robin in half the games)\n",
      kLeagueBots, kPoolsPerRow);
  fmt::print("{:>10}{:>13}{:>12}{:>9}{:>12}{:>10}\n", "Elo spread", "round robin", "misordered",
             "league", "misordered", "coverage");
  bool met = true;
  for (const Trial& trial : kTrials) met &= compare_with_round_robin(trial);
  return met;
}

}  // namespace congkak::arena::simulation
