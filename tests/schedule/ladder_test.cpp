#include <gmock/gmock.h>

#include "tests/schedule/driver.hpp"

namespace congkak::arena::simulation {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::Le;

constexpr int kLadderGames = 100;

/// The first `references` bots are the references.
Driver hosted_ladder(const World& world, int references, int workers = 3) {
  FormatSpec format{.name = "ladder", .settings = {{"games", kLadderGames}}};
  format.references = world.names();
  format.references.resize(references);
  return Driver::of(format, world, workers);
}

std::int64_t games_between(const Driver& driver, int bot, int from, int to) {
  const Tally tally = driver.tally();
  std::int64_t games = 0;
  for (int other = from; other < to; ++other) games += tally.pairing(bot, other).games_played();
  return games;
}

TEST(Ladder, GivesEveryBotItsGamesInWholePairsAndThenRests) {
  Driver driver = hosted_ladder(random_world(20, 200, {}, 1), 3);
  driver.run();
  const Tally tally = driver.tally();
  for (int bot = 0; bot < 20; ++bot) EXPECT_GE(tally.totals(bot).games(), kLadderGames) << bot;
  for (int team = 3; team < 20; ++team) EXPECT_LE(tally.totals(team).games(), 2 * kLadderGames);
  for (const Pairing& pairing : tally.pairings())
    EXPECT_EQ(2 * pairing.played.pair_count(), pairing.games_played());
  const auto played = driver.stored.size();
  driver.run();
  EXPECT_EQ(driver.stored.size(), played);
}

TEST(Ladder, TiesEveryTeamToTheReferencesHoweverFarAwayTheyAre) {
  World world = random_world(20, 100, {}, 2);
  world.elo[0] = world.elo[1] = 700;
  Driver driver = hosted_ladder(world, 2);
  driver.run();
  for (int team = 2; team < 20; ++team)
    EXPECT_THAT(games_between(driver, team, 0, 2),
                AllOf(Ge(kLadderGames / 4), Le(kLadderGames / 2)));
}

TEST(Ladder, GivesAReferenceThatIsAddedLaterItsGames) {
  const World world = random_world(10, 100, {}, 3);
  Driver driver = hosted_ladder(world, 1);
  driver.names.pop_back();
  driver.run();
  driver.names = world.names();
  driver.format.references.push_back(driver.names.back());
  driver.run();
  EXPECT_GE(driver.tally().totals(9).games(), kLadderGames);
}

TEST(Ladder, PlaysANewcomerAloneAndMostlyAgainstItsEquals) {
  World world;
  for (int bot = 0; bot < 21; ++bot) world.elo.push_back(bot < 10 ? 1000 : 1800);
  Driver driver = hosted_ladder(world, 0);
  driver.names.pop_back();
  driver.run();
  const auto before = std::ssize(driver.stored);
  driver.names = world.names();
  driver.run();
  EXPECT_EQ(std::ssize(driver.stored) - before, kLadderGames);
  EXPECT_EQ(games_between(driver, 20, 0, 20), kLadderGames);
  EXPECT_GT(games_between(driver, 20, 10, 20), kLadderGames * 2 / 3);
}

TEST(Ladder, GivesEveryoneAFirstGameBeforeAnyoneHasMany) {
  Driver driver = hosted_ladder(random_world(30, 200, {}, 4), 3, 1);
  driver.run(90);
  const Tally tally = driver.tally();
  for (int bot = 0; bot < 30; ++bot) EXPECT_GT(tally.totals(bot).games(), 0) << bot;
}

TEST(Ladder, ReplaysTheGamesThatKillsHaveLost) {
  Driver driver = hosted_ladder(random_world(6, 100, {}, 5), 1, 5);
  for (int kill = 0; kill < 10; ++kill) driver.run(17);
  driver.run();
  for (const auto& [key, outcome] : driver.stored) {
    EXPECT_TRUE(driver.stored.contains({key.first, key.second, 0, key.number ^ 1}));
    EXPECT_TRUE(key.number == 0 ||
                driver.stored.contains({key.first, key.second, 0, key.number - 1}));
  }
  for (int bot = 0; bot < 6; ++bot) EXPECT_GE(driver.tally().totals(bot).games(), kLadderGames);
}

}  // namespace
}  // namespace congkak::arena::simulation
