// The two schedules that decide for themselves when to stop.
#include <gmock/gmock.h>

#include "arena/common/errors.hpp"
#include "arena/formats/sequential_test.hpp"
#include "arena/ratings/ratings.hpp"
#include "tests/schedule/driver.hpp"

namespace congkak::arena::simulation {
namespace {

using testing::HasSubstr;

Driver sprt_driver(double lead, double elo0 = 0, double elo1 = 40) {
  return Driver::of({.sprt = SprtSpec{elo0, elo1}}, {{lead, 0}, {.draws = 0.2}});
}

SprtState state_after(Driver& driver) {
  driver.run();
  return sprt_state({driver.format, driver.names}, driver.lookup());
}

TEST(SequentialTest, StopsAtTheVerdictForTheFirstName) {
  Driver driver = sprt_driver(100);
  const SprtState state = state_after(driver);
  EXPECT_EQ(state.verdict, Verdict::h1);
  EXPECT_GE(state.llr, state.bounds.upper);
  EXPECT_EQ(driver.stored.size(), 2 * state.pairs);
  EXPECT_THAT(driver.run()->conclusion(), HasSubstr("H1 accepted"));

  Driver weaker = sprt_driver(-100);
  weaker.names = {"z", "a"};
  EXPECT_EQ(state_after(weaker).verdict, Verdict::h0);
}

TEST(SequentialTest, CountsInGameOrderWhateverTheTimingAndTheKills) {
  Driver calm = sprt_driver(20);
  Driver troubled = calm;
  troubled.workers = 16;
  for (int kills = 0; kills < 4; ++kills) troubled.run(9);
  const SprtState expected = state_after(calm);
  const SprtState state = state_after(troubled);
  EXPECT_EQ(state.llr, expected.llr);
  EXPECT_EQ(state.pairing, expected.pairing);

  troubled.stored.erase({0, 1, 0, 7});
  EXPECT_EQ(sprt_state({troubled.format, troubled.names}, troubled.lookup()).pairs, 3);
  EXPECT_EQ(state_after(troubled).llr, expected.llr);
}

TEST(SequentialTest, StopsOpenAtTheGameLimitAndCanGoOn) {
  Driver driver = sprt_driver(100);
  driver.format.games = 10;
  EXPECT_EQ(state_after(driver).end, SprtEnd::game_limit);
  EXPECT_EQ(driver.stored.size(), 10);
  driver.format.games.reset();
  EXPECT_EQ(state_after(driver).end, SprtEnd::verdict);
}

TEST(SequentialTest, GivesUpOnRepeatsOnceEveryOpeningHasRepeated) {
  for (const int openings : {1, 50}) {
    Driver driver = sprt_driver(0, 0, 2);
    driver.play = [=](const GameKey& key) {
      Outcome game = south_always_wins(key);
      game.opening = key.number / 2 % openings;
      return game;
    };
    const SprtState state = state_after(driver);
    EXPECT_EQ(state.verdict, Verdict::open);
    EXPECT_EQ(state.pairing.counted.pair_count(), openings);
    EXPECT_EQ(state.pairs, openings + std::max(openings, 20));
    EXPECT_THAT(driver.run()->conclusion(), HasSubstr("repeat the same games"));
  }
}

TEST(SequentialTest, GivesUpWhenBothBotsAlwaysFault) {
  Driver driver = sprt_driver(0);
  driver.play = [](const GameKey& key) { return Outcome{key, Result::none, Reason::startup}; };
  EXPECT_THAT(driver.run()->conclusion(), HasSubstr("both bots fault"));
}

TEST(SequentialTest, TiedPairsEndItWhateverTheBounds) {
  const auto end_with = [](double elo0, double elo1) {
    Driver driver = sprt_driver(0, elo0, elo1);
    driver.play = [](const GameKey& key) {
      Outcome game = south_always_wins(key);
      game.fingerprint = key.number;
      return game;
    };
    return state_after(driver).end;
  };
  EXPECT_EQ(end_with(0, 10), SprtEnd::verdict);
  EXPECT_EQ(end_with(-5, 5), SprtEnd::all_level);
}

TEST(SequentialTest, NeedsTwoBots) {
  EXPECT_THROW(make_schedule({{.sprt = SprtSpec{0, 5}}, ladder(3).names()}), InputError);
}

TEST(League, StopsAtThePrecisionAndStaysStopped) {
  Driver driver = Driver::of({.name = "league", .settings = {{"precision", 50}}},
                             random_world(6, 150, {}, 1), 4);
  EXPECT_THAT(driver.run()->conclusion(), HasSubstr("within ±50"));
  double widest = 0;
  const Ratings ratings = rate(driver.tally(), {}, Matchmaking::by_results);
  for (const Rating& rating : ratings.of_bot) widest = std::max(widest, *rating.error);
  EXPECT_LE(widest, 50);
  EXPECT_GT(widest, 40);
  const std::size_t games = driver.stored.size();
  driver.run();
  EXPECT_EQ(driver.stored.size(), games);
}

TEST(League, FillsTheHolesThatKillsAndVoidsLeave) {
  Driver driver = Driver::of({.name = "league", .settings = {{"precision", 60}}},
                             random_world(5, 100, {}, 2), 8);
  for (int kills = 0; kills < 6; ++kills) driver.run(13);
  driver.stored.erase(driver.stored.begin());
  driver.run();
  for (const GameKey& key : driver.keys()) {
    EXPECT_TRUE(driver.stored.contains({key.first, key.second, 0, key.number ^ 1}));
    EXPECT_TRUE(driver.stored.contains({key.first, key.second, 0, std::max(key.number - 1, 0L)}));
  }
}

TEST(League, SpendsItsGamesWhereTheOrderIsInDoubt) {
  Driver driver = Driver::of({.name = "league"}, {{0, 300, 600, 601, 900, 1200}});
  EXPECT_FALSE(driver.run(2000)->planned());
  const Tally tally = driver.tally();
  EXPECT_GT(tally.pairing(2, 3).played.games(), 2000 / 4);
  EXPECT_LT(tally.pairing(0, 5).played.games(), 20);
  EXPECT_THAT(rate(tally).groups, testing::ElementsAre(testing::SizeIs(6)));
}

TEST(League, ItsIntervalsAllowForThePairingByResults) {
  int plain = 0;
  int widened = 0;
  for (int seed = 0; seed < 10; ++seed) {
    const World world = random_world(30, 250, {}, seed);
    Driver driver = Driver::of({.name = "league"}, world);
    driver.run(1200);
    plain += world.ratings_within_error(rate(driver.tally()));
    widened += world.ratings_within_error(
        rate(driver.tally(), {}, format_of(driver.format).matchmaking()));
  }
  EXPECT_LT(plain, 300 * 0.9);
  EXPECT_GT(widened, 300 * 0.92);
}

TEST(League, ANewcomerCatchesUpFirst) {
  Driver driver = Driver::of({.name = "league"}, random_world(8, 150, {}, 3));
  const std::vector<std::string> names = driver.names;
  driver.names.pop_back();
  driver.run(1000);
  driver.names = names;
  driver.run(100);
  EXPECT_GT(driver.tally().totals(7).games(), 80);
}

TEST(League, KeepsToTheGamesForEachPairing) {
  Driver driver = Driver::of({.name = "league", .games = 50}, ladder(4), 3);
  EXPECT_THAT(driver.run()->conclusion(), HasSubstr("its 50 games"));
  EXPECT_EQ(driver.stored.size(), 6 * 50);
}

TEST(League, StopsWhenAllBotsOnlyRepeatTheirGames) {
  Driver driver = Driver::of({.name = "league"}, ladder(4), 3);
  driver.play = south_always_wins;
  EXPECT_THAT(driver.run(1000)->conclusion(), HasSubstr("nothing more"));
  EXPECT_EQ(driver.tally().pairings().size(), 6);
}

TEST(League, HasNoGameForFewerThanTwoBots) {
  for (const int bots : {0, 1}) {
    EXPECT_FALSE(make_schedule({{.name = "league"}, ladder(bots).names()})->next());
  }
}

TEST(League, RanksALargeFieldAndResumesIt) {
  const World world = random_world(200, 300, {}, 1);
  Driver driver = Driver::of({.name = "league"}, world, 4);
  driver.run(9000);
  driver.run(21000);
  const Ratings ratings = rate(driver.tally(), {}, Matchmaking::by_results);
  ASSERT_THAT(ratings.groups, testing::ElementsAre(testing::SizeIs(200)));
  int misordered = 0;
  for (int high = 0; high < 200; ++high) {
    for (int low = high + 1; low < 200; ++low)
      misordered += world.elo[ratings.ranking[high]] < world.elo[ratings.ranking[low]];
  }
  EXPECT_LT(misordered, 0.06 * 200 * 199 / 2);
}

TEST(League, OfALargeFieldKeepsToTheGamesForEachPairing) {
  Driver driver = Driver::of({.name = "league", .games = 2}, random_world(70, 200, {}, 1), 3);
  EXPECT_THAT(driver.run()->conclusion(), HasSubstr("its 2 games"));
  EXPECT_EQ(driver.stored.size(), 70 * 69);
}

}  // namespace
}  // namespace congkak::arena::simulation
