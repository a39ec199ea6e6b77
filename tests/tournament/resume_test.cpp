// Stopping a run in every way, and what may and may not change before it goes on.

#include <unistd.h>

#include <csignal>

#include <gmock/gmock.h>

#include "arena/store/database.hpp"
#include "engine/rules/random.hpp"
#include "tests/support/arena.hpp"

namespace congkak::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string kEveryGame =
    "SELECT south, north, number, reason, moves FROM games ORDER BY 1, 2, 3";
const std::string kTwoBots = "\nbots:\n  - congkak-bot-random\n  - congkak-bot-greedy\n";

/// Three bots, one with a child process, whose games take a few milliseconds each.
std::string slow_cup(const Arena& arena, int games) {
  return "seed: 1\nconcurrency: 2\ngames: " + std::to_string(games) +
         "\nrules: holes=4,seeds=3\ntime: {move_ms: 60000}\nbots:\n" +
         arena.scripted_entry("a", "congkak:fork end:sleep=3") + arena.scripted_entry("b", "") +
         arena.scripted_entry("c", "end:sleep=3");
}

std::string uninterrupted_games(int games) {
  const Arena arena;
  arena.run(slow_cup(arena, games));
  return arena.sql(kEveryGame);
}

TEST(Resume, AfterCtrlCPlaysExactlyTheMissingGames) {
  const Arena arena;
  arena.configure(slow_cup(arena, 10'000'000));
  const auto running = arena.start({"run", "cup.yaml"});
  ASSERT_TRUE(eventually([&] { return arena.count_games() > 0; }));
  EXPECT_THAT(arena.ok({"tournaments"}), HasSubstr("running"));
  EXPECT_THAT(arena.ok({"standings"}), HasSubstr("; running)"));
  running->signal(SIGINT);
  const Finished stopped = running->wait();
  EXPECT_EQ(stopped.status, 130);
  EXPECT_THAT(stopped.err, HasSubstr("the same command plays on"));
  EXPECT_EQ(arena.bots_alive(), 0U);
  EXPECT_EQ(arena.sql("SELECT count(*) FROM faults"), "0");

  const int games = std::stoi(arena.sql("SELECT max(number) FROM game")) / 2 * 2 + 4;
  const std::string before = arena.sql("SELECT id, moves FROM games ORDER BY id");
  EXPECT_EQ(arena.run(slow_cup(arena, games)).status, 0);
  EXPECT_TRUE(arena.sql("SELECT id, moves FROM games ORDER BY id").starts_with(before));
  EXPECT_EQ(arena.sql(kEveryGame), uninterrupted_games(games));
}

TEST(Resume, CtrlCDoesNotWaitForABotThatHangs) {
  const Arena arena;
  arena.configure("time: {move_ms: 80000000}" + kTwoBots + arena.scripted_entry("hung", "go:hang"));
  const auto running = arena.start({"run", "cup.yaml"});
  ASSERT_TRUE(eventually([&] { return arena.bots_alive() > 0; }));
  running->signal(SIGINT);
  ASSERT_TRUE(eventually([&] { return running->err().find("Interrupted") != std::string::npos; }));
  EXPECT_EQ(running->wait().status, 130);
  EXPECT_EQ(arena.sql("SELECT count(*) FROM faults"), "0");
}

TEST(Resume, After200KillsEveryGameIsStoredOnce) {
  constexpr int kGames = 1200;
  const Arena arena;
  arena.configure(slow_cup(arena, kGames));
  Random random(9);
  int kills = 0;
  for (int attempt = 0; attempt < 200; ++attempt) {
    const auto running = arena.start({"run", "cup.yaml"});
    // Most kills fall on the start of a run, where the most is written; the rest on its play.
    usleep(
        static_cast<useconds_t>(random.below(attempt % 10 == 9 ? 450'000 : 5'000 + 500 * attempt)));
    running->signal(SIGKILL);
    const Finished done = running->wait();
    ASSERT_THAT(done.status, testing::AnyOf(0, 128 + SIGKILL)) << done.err;
    kills += done.status == 0 ? 0 : 1;
  }
  EXPECT_EQ(kills, 200) << "the tournament is too short for this test";
  EXPECT_TRUE(eventually([&] { return arena.bots_alive() == 0; }));
  arena.ok({"run", "cup.yaml"});
  arena.ok({"verify"});
  EXPECT_EQ(arena.count_games(), 3 * kGames);
  EXPECT_TRUE(arena.sql(kEveryGame) == uninterrupted_games(kGames));
}

TEST(Resume, AKilledArenaLeavesNoBotThatHangsOrIsFrozen) {
  for (const std::string sandbox : {"auto", "off"}) {
    const Arena arena;
    arena.configure("freeze: true\nconcurrency: 1\nsandbox: " + sandbox +
                    "\ntime: {move_ms: 80000000}\nbots:\n" +
                    arena.scripted_entry("a", "congkak:fork go:fork go:hang") +
                    arena.scripted_entry("b", "congkak:fork"));
    const auto running = arena.start({"run", "cup.yaml"});
    ASSERT_TRUE(eventually([&] { return arena.bots_alive() >= 5; }));
    running->signal(SIGKILL);
    EXPECT_TRUE(eventually([&] { return arena.bots_alive() == 0; }));
  }
}

TEST(Resume, AFinishedTournamentSaysSoAndHowToStartAnother) {
  const Arena arena;
  const Finished first = arena.run("games: 4" + kTwoBots);
  const Finished again = arena.congkak({"run", "cup.yaml"});
  EXPECT_EQ(again.status, 0);
  EXPECT_EQ(again.out, first.out);
  EXPECT_THAT(again.err, HasSubstr("already finished. To start another, add --name"));
  arena.ok({"run", "cup.yaml", "--name", "second"});
  EXPECT_EQ(arena.sql("SELECT name, games FROM tournaments"), "cup,4\nsecond,4");
}

TEST(Resume, MoreBotsAndGamesExtendItAndARemovedBotIsNotRated) {
  const Arena arena;
  const std::string third = arena.scripted_entry("a-third", "");
  arena.run("games: 2" + kTwoBots);
  const std::string before = arena.sql("SELECT id, moves FROM games ORDER BY id");
  EXPECT_THAT(arena.run("games: 4" + kTwoBots + third).err, HasSubstr("Played 10 games"));
  EXPECT_TRUE(arena.sql("SELECT id, moves FROM games ORDER BY id").starts_with(before));

  EXPECT_THAT(arena.run("games: 4" + kTwoBots).out, Not(HasSubstr("a-third")));
  EXPECT_EQ(arena.sql("SELECT status, count(*) FROM games GROUP BY 1"), "rated,4\nremoved,8");
  EXPECT_EQ(arena.sql("SELECT count(*), sum(games) FROM standings"), "2,8");

  EXPECT_THAT(arena.run("games: 4" + kTwoBots + third).err, HasSubstr("already finished"));
  EXPECT_EQ(arena.sql("SELECT count(*), sum(games) FROM standings"), "3,24");
}

TEST(Resume, AChangeThatWouldMixUnlikeGamesIsRefusedByName) {
  const Arena arena;
  const auto cup = [](const std::string& settings, const std::string& bot) {
    return settings + "\ngames: 2" + kTwoBots + "  - {name: x, " + bot + "}\n";
  };
  const std::string bot = "command: congkak-bot-alphabeta --depth 1";
  ASSERT_EQ(arena.run(cup("", bot)).status, 0);
  const std::string before = contents(arena.database());
  const std::vector<std::pair<std::string, std::string>> changes{
      {cup("rules: langkawi", bot), "rules: was standard, is now langkawi"},
      {cup("time: {move_ms: 5}", bot), "time: was move_ms=1000, is now move_ms=5"},
      {cup("openings: {random: 2}", bot), "openings: was start, is now random=2"},
      {cup("scoring: seeds", bot), "scoring: was games, is now seeds"},
      {cup("adjudicate: majority", bot), "adjudicate: was none"},
      {cup("format: swiss", bot), "format: was round-robin"},
      {cup("seed: other", bot), "seed: is another"},
      {cup("", bot + ", time: {nodes: 9}"), "the time of 'x': was move_ms=1000"},
      {cup("", bot + ", env: {A: b}"), "its env has changed"},
      {cup("", "command: congkak-bot-alphabeta --depth 2"),
       "is now `congkak-bot-alphabeta --depth 2`"}};
  for (const auto& [config, message] : changes) {
    const Finished done = arena.run(config);
    EXPECT_EQ(done.status, 2) << config;
    EXPECT_THAT(done.err, HasSubstr(message));
  }
  EXPECT_TRUE(contents(arena.database()) == before);
}

TEST(Resume, ABotThatIsRebuiltIsNoticedDuringARunAndBeforeTheNext) {
  const Arena arena;
  const std::string script =
      "#!/bin/sh\nwhile read w id p m t h legal rest; do case $w in congkak) echo ready;; "
      "go) legal=${legal#legal=}; echo \"move $id hole=${legal%%,*}\";; esac; done\n";
  arena.folder().write_executable("mine.sh", script);
  arena.configure("games: 10000000\ntime: {move_ms: 60000}\nbots: [./mine.sh, congkak-bot-random]");
  const auto running = arena.start({"run", "cup.yaml"});
  ASSERT_TRUE(eventually([&] { return arena.count_games() > 0; }));
  arena.folder().write_executable("new.sh", script + "# better\n");
  rename((arena.folder() / "new.sh").c_str(), (arena.folder() / "mine.sh").c_str());
  const Finished stopped = running->wait();
  EXPECT_EQ(stopped.status, 1);
  EXPECT_THAT(stopped.err, HasSubstr("'mine.sh' changed during the run"));

  const Finished refused = arena.congkak({"run", "cup.yaml"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("its files have changed"));
  EXPECT_THAT(refused.err, HasSubstr("congkak replace mine.sh --config cup.yaml"));

  arena.configure("games: 2\ntime: {move_ms: 60000}\nbots: [./mine.sh, congkak-bot-random]");
  arena.ok({"replace", "mine.sh", "--config", "cup.yaml"});
  arena.ok({"run", "cup.yaml"});
  EXPECT_EQ(arena.sql("SELECT version, games, faults FROM standings WHERE bot = 'mine.sh'"),
            "2,2,0");
}

TEST(Resume, OneTournamentRunsOnceAtATimeButTwoShareADatabase) {
  const Arena arena;
  arena.configure(slow_cup(arena, 10'000'000));
  const auto running = arena.start({"run", "cup.yaml"});
  ASSERT_TRUE(eventually([&] { return arena.count_games() > 0; }));
  const Finished refused = arena.congkak({"run", "cup.yaml"});
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.err, HasSubstr("already running"));
  arena.folder().write("other.yaml", "games: 100\ntime: {move_ms: 60000}" + kTwoBots);
  arena.ok({"run", "other.yaml"});
  arena.ok({"verify"});
  running->signal(SIGTERM);
  EXPECT_EQ(running->wait().status, 130);
  EXPECT_EQ(arena.sql("SELECT games FROM tournaments WHERE name = 'other'"), "100");
}

TEST(Resume, TwoRunsMayCreateOneDatabaseAtTheSameMoment) {
  const Arena arena;
  arena.configure("games: 2" + kTwoBots);
  std::vector<std::unique_ptr<Subprocess>> runs;
  for (const char* name : {"a", "b", "c", "d"})
    runs.push_back(arena.start({"run", "cup.yaml", "--name", name}));
  for (const auto& running : runs) EXPECT_EQ(running->wait().status, 0) << running->err();
  EXPECT_EQ(arena.count_games(), 8);
}

TEST(Resume, AFullDiskStopsTheRunAndScoresNothing) {
  const Arena arena;
  arena.configure("games: 3000\ntime: {move_ms: 60000}" + kTwoBots);
  // A limit on file size fails writes as a full disk does, and needs no mount.
  const Finished stopped =
      run({"bash", "-c", "ulimit -f 400 && exec \"$0\" run cup.yaml", product_program("congkak")},
          {.dir = arena.folder().path()});
  EXPECT_EQ(stopped.status, 1);
  EXPECT_THAT(stopped.err, HasSubstr("disk"));
  EXPECT_THAT(stopped.err, HasSubstr("Nothing was scored against a bot"));
  arena.ok({"run", "cup.yaml"});
  EXPECT_EQ(arena.sql("SELECT reason, count(*) FROM games GROUP BY 1"), "finished,3000");
  arena.ok({"verify"});
}

TEST(Resume, ALockedDatabaseStopsTheRunAndScoresNothing) {
  const Arena arena;
  arena.configure(slow_cup(arena, 10'000'000));
  const auto running = arena.start({"run", "cup.yaml"});
  ASSERT_TRUE(eventually([&] { return arena.count_games() > 0; }));
  {
    const auto database = arena::Database::open_to_write(arena.database());
    const arena::Transaction held(*database);
    const Finished stopped = running->wait();
    EXPECT_EQ(stopped.status, 1);
    EXPECT_THAT(stopped.err, HasSubstr("locked by another program"));
  }
  EXPECT_EQ(arena.bots_alive(), 0U);
  EXPECT_EQ(arena.run(slow_cup(arena, 20)).status, 0);
  EXPECT_EQ(arena.sql("SELECT sum(number < 20), sum(reason != 'finished') FROM games"), "60,0");
}

}  // namespace
}  // namespace congkak::test
