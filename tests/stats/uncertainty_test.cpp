#include <set>

#include <gmock/gmock.h>

#include "arena/ratings/match.hpp"
#include "tests/stats/simulation.hpp"

namespace congkak::arena::simulation {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::Le;

/// The percentage of intervals that hold the truth among equal bots, each with its own good
/// openings.
double coverage_among_equals(int bots, int games, int openings, double sampled) {
  const int fields = 600 / bots;
  int covered = 0;
  for (int seed = 1; seed <= fields; ++seed) {
    const World world = random_world(bots, 0, {.opening_elo = 150, .openings = openings}, seed);
    covered += world.ratings_within_error(rate(world.round_robin(games, sampled)));
  }
  return 100.0 * covered / (fields * bots);
}

TEST(SharedOpenings, WidenTheErrorsUntilTheyHold) {
  EXPECT_LT(coverage_among_equals(20, 10, 0, 0), 75);
  EXPECT_THAT(coverage_among_equals(20, 10, 0, 1), AllOf(Ge(92), Le(99)));
}

TEST(SharedOpenings, AreAllowedForEvenIfThereIsOnlyOne) {
  EXPECT_GE(coverage_among_equals(20, 2, 0, 1), 92);
}

TEST(SharedOpenings, CanBeJudgedFromASample) {
  EXPECT_THAT(coverage_among_equals(12, 80, 0, 0.25), AllOf(Ge(92), Le(99)));
}

TEST(SharedOpenings, WidenAMatchThatUsesAShortFileManyTimes) {
  int plain = 0;
  int widened = 0;
  for (int seed = 1; seed <= 200; ++seed) {
    const World world = random_world(2, 0, {.opening_elo = 150, .openings = 8}, seed);
    const Tally match = world.round_robin(400, 1);
    const auto holds = [&](double widening) {
      const MatchEstimate lead = estimate_match(match.pairing(0, 1).counted, widening).value();
      return std::abs(lead.elo) <= lead.error;
    };
    plain += holds(1);
    widened += holds(widening_by_openings(match));
  }
  EXPECT_LT(plain, 130);
  EXPECT_GE(widened, 184);
}

TEST(SharedOpenings, ChangeNothingIfNoBotMeetsOneTwice) {
  EXPECT_EQ(widening_by_openings(random_world(2, 50, {.opening_elo = 150}, 1).round_robin(100, 1)),
            1);
}

/// Each bot has met the next five, as versions on a ladder meet those of their own time.
Tally chain_of(const World& world) {
  const int bots = world.bots();
  std::vector<Outcome> games;
  for (int first = 0; first < bots; ++first) {
    for (int second = first + 1; second < std::min(bots, first + 6); ++second) {
      for (int number = 0; number < 20; ++number)
        games.push_back(world.play({first, second, 0, number}));
    }
  }
  return tally_of(world.bots(), std::move(games));
}

TEST(EarlierVersions, GetTheRatingsThatTheyWouldHaveIfTheyWereRanked) {
  const Tally tally = chain_of(random_world(150, 100, {}, 1));
  const Pin pin{{0, 140}, 1000};
  const Ratings all = rate(tally, pin);
  EXPECT_NEAR(all.of_bot[0].elo + all.of_bot[140].elo, 2000, 1e-6);
  const Ratings few = rate(tally, pin, Matchmaking::fixed, 140);
  ASSERT_EQ(few.ranking.size(), 10);
  EXPECT_NEAR(few.of_bot[5].error.value(), all.of_bot[5].error.value(), 0.5);
  EXPECT_NEAR(few.earlier[50].error.value(), all.of_bot[60].error.value(), 0.5);
  for (int bot = 10; bot < 150; ++bot)
    EXPECT_NEAR(few.earlier[bot - 10].elo.value(), all.of_bot[bot].elo, 0.01);
}

TEST(EarlierVersions, HaveNoRatingIfNoGamesConnectThemToTheRankedOnes) {
  const World world = random_world(4, 100, {}, 1);
  const Tally tally = tally_of(4, {world.play({0, 1, 0, 0}), world.play({0, 1, 0, 1}),
                                   world.play({2, 3, 0, 0}), world.play({2, 3, 0, 1})});
  const Ratings ratings = rate(tally, {}, Matchmaking::fixed, 2);
  EXPECT_EQ(ratings.groups.size(), 1);
  EXPECT_FALSE(ratings.earlier[0].elo);
  EXPECT_FALSE(ratings.earlier[0].error);
}

/// Each bot plays six games against each of `opponents` others, or else against the first three.
Tally wide_field(const World& world, int opponents) {
  Random random(7);
  std::set<std::pair<int, int>> pairings;
  for (int bot = 3; bot < world.bots(); ++bot) {
    for (int reference = 0; reference < 3; ++reference) pairings.emplace(reference, bot);
    for (int i = 0; i < opponents; ++i) pairings.emplace(random.below(bot), bot);
  }
  Tally tally(world.bots(), Scoring::games);
  if (opponents == 0) tally.sample_openings(1);
  for (const auto& [first, second] : pairings) {
    for (int number = 0; number < 6; ++number) tally.add(world.play({first, second, 0, number}));
  }
  tally.finish();
  return tally;
}

TEST(LargeFields, GetTheExactRatingsAndAboutTheExactErrors) {
  const World world = random_world(150, 150, {.draws = 0.1, .seat_bias = 0.3}, 11);
  // A gauntlet with shared openings, and a ladder with and without references that fix its scale.
  for (const auto& [opponents, pin] : {std::pair(0, std::optional<Pin>()),
                                       {5, std::nullopt},
                                       {5, Pin{{0, 1, 2}}},
                                       {5, Pin{{1}}}}) {
    const Tally tally = wide_field(world, opponents);
    const auto matchmaking = opponents == 0 ? Matchmaking::fixed : Matchmaking::by_results;
    const Ratings exact = rate(tally, pin, matchmaking, 0, Errors::exact);
    const Ratings sampled = rate(tally, pin, matchmaking, 0, Errors::sampled);
    EXPECT_EQ(sampled.ranking, exact.ranking);
    for (int bot = 0; bot < world.bots(); ++bot) {
      const Rating &truth = exact.of_bot[bot], &found = sampled.of_bot[bot];
      EXPECT_NEAR(found.elo, truth.elo, 0.001);
      EXPECT_NEAR(*found.error, *truth.error, 0.001 + (bot < 3 ? 0.2 : 0.05) * *truth.error)
          << bot << " with " << opponents;
      EXPECT_NEAR(found.los.value_or(-1), truth.los.value_or(-1), 0.02);
    }
  }
}

TEST(LargeFields, HaveIntervalsThatHoldTheTruth) {
  const World world = random_world(600, 150, {.draws = 0.1, .seat_bias = 0.3}, 12);
  const int held = world.ratings_within_error(rate(wide_field(world, 4)));
  EXPECT_GE(held, 0.93 * world.bots());
  EXPECT_LE(held, 0.98 * world.bots());
}

TEST(LargeFields, RateOneBotFromItsOwnGamesAboutAsTheWholeFitDoes) {
  const World world = random_world(100, 150, {.draws = 0.1}, 13);
  const Tally tally = wide_field(world, 8);
  const Ratings whole = rate(tally);
  for (int bot = 3; bot < world.bots(); ++bot) {
    std::vector<KnownOpponent> opponents;
    opponents.reserve(static_cast<std::size_t>(world.bots()));
    for (int other = 0; other < world.bots(); ++other)
      opponents.push_back(
          {tally.pairing(bot, other).counted, whole.of_bot[other].elo, *whole.of_bot[other].error});
    const Rating alone = rate_against(opponents);
    const double error = *whole.of_bot[bot].error;
    EXPECT_NEAR(alone.elo, whole.of_bot[bot].elo, 0.15 * error);
    EXPECT_NEAR(*alone.error, error, 0.1 * error);
  }
  EXPECT_FALSE(rate_against({}).error);
}

}  // namespace
}  // namespace congkak::arena::simulation
