#include "arena/ratings/ratings.hpp"

#include <gmock/gmock.h>

#include "tests/stats/simulation.hpp"

namespace congkak::arena {
namespace {

using simulation::random_world;
using testing::ElementsAre;
using testing::IsEmpty;

Pairing with_games(int bot, int opponent, int wins, int draws, int losses) {
  const Evidence evidence{.singles = {losses, draws, wins}};
  return {.bot = bot, .opponent = opponent, .played = evidence, .counted = evidence};
}

Pairing with_pairs(int bot, int opponent, const std::array<std::int32_t, 5>& pairs) {
  return {.bot = bot, .opponent = opponent, .played = {pairs}, .counted = {pairs}};
}

std::vector<Pairing> reference_pool() {
  return {with_games(0, 1, 12, 4, 4), with_games(0, 2, 13, 3, 4), with_games(0, 3, 17, 2, 1),
          with_games(1, 2, 9, 5, 6),  with_games(1, 3, 14, 2, 4), with_games(2, 3, 11, 4, 5)};
}

// The reference values are Ordo's.
TEST(Ratings, ReproduceTheReferencePool) {
  const Ratings ratings = rate(4, reference_pool());
  const double expected[] = {168.45, 23.91, -29.33, -163.03};
  for (int bot = 0; bot < 4; ++bot)
    EXPECT_NEAR(ratings.of_bot[bot].elo, 1500 + expected[bot], 0.005);
  EXPECT_THAT(ratings.groups, ElementsAre(ElementsAre(0, 1, 2, 3)));
  EXPECT_THAT(ratings.cycles, IsEmpty());
  EXPECT_THAT(ratings.repeated, IsEmpty());
}

TEST(Ratings, DoNotDependOnTheOrderOfBotsOrPairings) {
  const Ratings forwards = rate(4, reference_pool());
  std::vector<Pairing> pool = reference_pool();
  std::ranges::reverse(pool);
  for (Pairing& pairing : pool) {
    pairing = pairing.flipped();
    pairing.bot = 3 - pairing.bot;
    pairing.opponent = 3 - pairing.opponent;
  }
  const Ratings backwards = rate(4, pool);
  EXPECT_THAT(backwards.ranking, ElementsAre(3, 2, 1, 0));
  for (int bot = 0; bot < 4; ++bot) {
    EXPECT_NEAR(backwards.of_bot[3 - bot].elo, forwards.of_bot[bot].elo, 1e-4);
    EXPECT_NEAR(*backwards.of_bot[3 - bot].error, *forwards.of_bot[bot].error, 1e-4);
  }
}

TEST(Ratings, APinnedBotIsTheYardstick) {
  const Ratings pinned = rate(4, reference_pool(), Pin{{3}, 1000});
  EXPECT_EQ(pinned.of_bot[3].elo, 1000);
  EXPECT_EQ(pinned.of_bot[3].error, 0);
  EXPECT_NEAR(pinned.of_bot[0].elo, 1000 + 168.45 + 163.03, 0.01);
  EXPECT_GT(pinned.of_bot[0].error, rate(4, reference_pool()).of_bot[0].error);
}

TEST(Ratings, LikelihoodOfSuperiorityIsOverTheNextInRank) {
  const Ratings ratings = rate(4, reference_pool());
  EXPECT_GT(ratings.of_bot[0].los, 0.98);
  EXPECT_NEAR(ratings.of_bot[1].los.value(), 0.83, 0.04);
  EXPECT_FALSE(ratings.of_bot[3].los);
  // Two bots alone are a match, whose likelihood fishtest gives as 99.60%.
  EXPECT_NEAR(*rate(2, std::vector{with_games(0, 1, 136, 111, 96)}).of_bot[0].los, 0.996, 0.001);
}

TEST(Ratings, ThePairIsTheUnitOfVariance) {
  const auto error = [](const Pairing& pairing) {
    return rate(2, std::vector{pairing}).of_bot[0].error.value();
  };
  const double independent = error(with_games(0, 1, 400, 0, 400));
  EXPECT_NEAR(error(with_pairs(0, 1, {100, 0, 200, 0, 100})) / independent, 1, 0.01);
  EXPECT_NEAR(error(with_pairs(0, 1, {200, 0, 0, 0, 200})) / independent, std::sqrt(2), 0.01);
  EXPECT_NEAR(error(with_pairs(0, 1, {25, 0, 350, 0, 25})) / independent, 0.5, 0.01);
}

TEST(Ratings, BotsWithoutGamesAreUnratedAndLast) {
  EXPECT_THAT(rate(0, {}).ranking, IsEmpty());
  EXPECT_THAT(rate(3, {}).groups, IsEmpty());
  const Ratings ratings =
      rate(3, std::vector{with_games(1, 2, 1, 0, 9), with_games(0, 1, 0, 0, 0)});
  EXPECT_THAT(ratings.ranking, ElementsAre(2, 1, 0));
  EXPECT_EQ(ratings.of_bot[0].elo, 1500);
  EXPECT_FALSE(ratings.of_bot[0].error);
  EXPECT_FALSE(ratings.of_bot[1].los);
}

TEST(Ratings, GroupsThatNeverMetAreRatedApart) {
  const std::vector pool{with_games(0, 2, 6, 0, 4), with_games(1, 3, 9, 0, 1)};
  const Ratings ratings = rate(4, pool);
  EXPECT_THAT(ratings.groups, ElementsAre(ElementsAre(1, 3), ElementsAre(0, 2)));
  EXPECT_NEAR(ratings.of_bot[0].elo + ratings.of_bot[2].elo, 3000, 1e-6);
  EXPECT_FALSE(ratings.of_bot[1].los);
  EXPECT_NEAR(rate(4, pool, Pin{{0}, 0}).of_bot[1].elo, ratings.of_bot[1].elo, 1e-6);
}

TEST(Ratings, LopsidedBotsAreStillSeparated) {
  const Ratings ratings =
      rate(3, std::vector{with_pairs(0, 1, {0, 0, 0, 0, 150}), with_pairs(0, 2, {0, 0, 0, 0, 150}),
                          with_pairs(1, 2, {3, 1, 36, 2, 108})});
  for (int bot = 0; bot < 2; ++bot) {
    const Rating& better = ratings.of_bot[bot];
    const Rating& worse = ratings.of_bot[bot + 1];
    EXPECT_GT(better.elo - *better.error, worse.elo + *worse.error);
  }
  EXPECT_GT(ratings.of_bot[0].error, 200);
}

TEST(Ratings, GivingAwayADrawNeverRaisesARating) {
  for (const int games : {2, 20, 2000}) {
    const auto elo = [&](int draws) {
      const std::vector pool{with_games(0, 1, games - draws, draws, 0),
                             with_games(0, 2, games, 0, 0), with_games(1, 2, games, 0, games)};
      return rate(3, pool).of_bot[0].elo;
    };
    EXPECT_GT(elo(0), elo(1));
    EXPECT_GT(elo(1), elo(2));
  }
}

TEST(Ratings, ExtremePoolsStayFinite) {
  Random random(3);
  for (int trial = 0; trial < 60; ++trial) {
    const int bots = 2 + random.below(30);
    std::vector<Pairing> pool;
    for (int a = 0; a < bots; ++a) {
      for (int b = a + 1; b < bots; ++b) {
        if (b > a + 1 && random.below(8) >= trial % 9) continue;
        const int wins = random.below(2) == 0 ? 1 : 50'000'000;
        pool.push_back(with_games(a, b, wins, 0, trial % 2 * random.below(2)));
      }
    }
    double sum = 0;
    for (const Rating& rating : rate(bots, pool).of_bot) {
      ASSERT_TRUE(std::isfinite(rating.error.value()) && rating.error > 0) << trial;
      sum += rating.elo;
    }
    ASSERT_NEAR(sum / bots, 1500, 0.01) << trial;
  }
}

TEST(Ratings, IntervalsHoldTheTruthAbout95TimesIn100) {
  int covered = 0;
  for (int seed = 0; seed < 200; ++seed) {
    const auto world = random_world(5, 150, {.draws = 0.3, .seat_bias = 0.7}, seed);
    covered += world.ratings_within_error(rate(world.round_robin(40)));
  }
  EXPECT_NEAR(covered, 950, 20);
}

TEST(Cycles, ASignificantRingIsNamedInOrder) {
  const std::vector pool{with_games(0, 1, 20, 0, 0), with_games(1, 3, 18, 0, 2),
                         with_games(3, 2, 18, 0, 2), with_games(2, 4, 18, 0, 2),
                         with_games(1, 4, 2, 0, 18), with_games(1, 2, 10, 0, 10)};
  EXPECT_THAT(rate(5, pool).cycles, ElementsAre(ElementsAre(1, 3, 2, 4)));
}

TEST(Cycles, ChanceIsNoCycle) {
  const std::vector pool{with_games(0, 1, 12, 0, 8), with_games(1, 2, 12, 0, 8),
                         with_games(2, 0, 12, 0, 8)};
  EXPECT_THAT(rate(3, pool).cycles, IsEmpty());
  EXPECT_THAT(rate(random_world(60, 0, {}, 1).round_robin(40)).cycles, IsEmpty());
}

}  // namespace
}  // namespace congkak::arena
