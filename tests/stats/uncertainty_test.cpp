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

}  // namespace
}  // namespace congkak::arena::simulation
