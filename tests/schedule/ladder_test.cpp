#include "arena/formats/ladder.hpp"

#include <numeric>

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

/// Plays a ladder on some cores, in made-up time. Each bot adds its own seconds to a game.
struct TimedLadder {
  TimedLadder(std::vector<double> paces, int references, int all_cores)
      : pace(std::move(paces)),
        world(random_world(static_cast<int>(pace.size()), 100, {}, 9)),
        cores(all_cores),
        ladder(Lineup{hosted_ladder(world, references).format, world.names()}),
        used(pace.size()),
        games(pace.size()) {
    ladder.resume(none);
  }

  /// Until the next pair ends. Returns false if no game is left.
  bool step() {
    while (std::ssize(in_play) < cores) {
      const auto key = ladder.next();
      if (!key) break;
      EXPECT_EQ(ladder.next(), (GameKey{key->first, key->second, 0, key->number + 1}));
      EXPECT_TRUE(given.insert(*key).second);
      in_play.emplace(now + 2 * (pace[key->first] + pace[key->second]), *key);
    }
    if (in_play.empty()) return false;
    auto [end, key] = *in_play.begin();
    in_play.erase(in_play.begin());
    now = end;
    for (int game = 0; game < 2; ++game, ++key.number) {
      ladder.charge(
          key, std::chrono::microseconds(std::lround(1e6 * (pace[key.first] + pace[key.second]))));
      ladder.record(world.play(key));
      for (const int bot : {key.first, key.second}) {
        used[bot] += pace[bot];
        ++games[bot];
      }
    }
    return true;
  }

  /// A new version of the team of `bot` takes its place. Returns its index.
  int upload(int bot, const std::string& team) {
    const int index = static_cast<int>(pace.size());
    pace.push_back(pace[bot]);
    world.elo.push_back(world.elo[bot]);
    used.push_back(0);
    games.push_back(0);
    ladder.leave(bot);
    ladder.join(index, team, {});
    return index;
  }

  std::vector<double> pace;
  World world;
  int cores;
  StoredGames none;
  Ladder ladder;
  std::vector<double> used;
  std::vector<int> games;
  std::multimap<double, GameKey> in_play;
  std::set<GameKey> given;
  double now = 0;
};

TEST(Ladder, GivesASlowBotNoMoreThanItsShareOfTheTime) {
  for (const int cores : {1, 4}) {
    std::vector<double> paces(10, 0.1);
    paces[9] = 3;
    TimedLadder run(paces, 1, cores);
    while (*std::min_element(run.games.begin(), run.games.end() - 1) < kLadderGames) run.step();
    // With an equal number of games, it would have had three quarters of the time.
    EXPECT_LT(run.used[9], 0.35 * std::accumulate(run.used.begin(), run.used.end(), 0.0)) << cores;
    while (run.step()) {
    }
    EXPECT_GE(run.games[9], kLadderGames);
  }
}

TEST(Ladder, PlaysANewVersionNextButGivesItsTeamNoMoreTimeForUploadingOften) {
  TimedLadder run(std::vector(10, 1.0), 1, 1);
  int latest = 9;
  while (*std::min_element(run.games.begin(), run.games.begin() + 9) < kLadderGames) {
    for (int pair = 0; pair < 20; ++pair) run.step();
    EXPECT_FALSE(run.ladder.is_urgent());
    latest = run.upload(latest, "bot1009");
    EXPECT_TRUE(run.ladder.is_urgent());
    run.step();
    EXPECT_EQ(run.games[latest], 2);
  }
  EXPECT_LT(std::accumulate(run.games.begin() + 9, run.games.end(), 0), 1.5 * kLadderGames);
}

TEST(Ladder, KeepsThousandsOfCoresBusyWhileGamesAreOwed) {
  TimedLadder run(std::vector(200, 10.0), 2, 2000);
  while (run.step()) {
    if (std::ssize(run.in_play) < run.cores - 1) {
      ASSERT_FALSE(run.ladder.owes_games());
    }
  }
  EXPECT_GE(std::ranges::min(run.games), kLadderGames);
}

}  // namespace
}  // namespace congkak::arena::simulation
