// What bots are told, and which games a run plays.

#include <algorithm>
#include <filesystem>
#include <set>
#include <sstream>

#include <gmock/gmock.h>

#include "engine/rules/text.hpp"
#include "tests/support/arena.hpp"

namespace congkak::test {
namespace {

using testing::ContainsRegex;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

const std::string kAllGames = "SELECT south, north, number, moves FROM games ORDER BY 1, 2, 3";

/// All that a bot with these settings hears in games against congkak-bot-random.
std::string heard_by_bot(const std::string& settings, const std::string& own_settings = "") {
  const Arena arena;
  const Finished done =
      arena.run(settings + "\nconcurrency: 1\nsandbox: off\nbots:\n  - congkak-bot-random\n" +
                arena.scripted_entry("ears", "", "env: {HEARD: heard}\n    " + own_settings));
  EXPECT_EQ(done.status, 0) << done.err;
  return contents(arena.folder() / "heard");
}

std::vector<std::string> lines_starting(const std::string& text, std::string_view start) {
  std::vector<std::string> lines;
  for (const auto line : split(text, "\n")) {
    if (line.starts_with(start)) lines.emplace_back(line);
  }
  return lines;
}

TEST(Playing, OneProcessHearsEveryGameFromBothSeats) {
  const std::string heard = heard_by_bot("games: 4\ntime: {move_ms: 60000}");
  EXPECT_THAT(heard, StartsWith("congkak version=1\ngame seat=north seed="));
  EXPECT_THAT(heard, HasSubstr(" goal=win holes=7 seeds=7 opening=simultaneous capture=both lap=no "
                               "end=board_empty rounds=1\ngo id=1 phase=blind mine=7,7,7,7,7,7,7 "
                               "theirs=7,7,7,7,7,7,7 homes=0,0 legal=1,2,3,4,5,6,7 ms=60000\n"));
  EXPECT_THAT(
      heard,
      ContainsRegex(
          "\nend result=(win|loss|draw) reason=finished homes=[0-9]+,[0-9]+ moves=[1-7]\\+[1-7],"));
  EXPECT_THAT(heard, EndsWith("\nquit\n"));
  EXPECT_EQ(lines_starting(heard, "congkak").size(), 1U);
  EXPECT_EQ(lines_starting(heard, "game seat=south").size(), 2U);
  const auto games = lines_starting(heard, "game ");
  EXPECT_EQ(std::set(games.begin(), games.end()).size(), 4U) << "each game has its own seed";
  const auto requests = lines_starting(heard, "go ");
  EXPECT_THAT(requests.back(), StartsWith("go id=" + std::to_string(requests.size()) + " "));
}

TEST(Playing, QuickBotsHearEveryEndAndTheirStandardErrorIsDrained) {
  const Arena arena;
  const Finished done = arena.run(
      "games: 200\nconcurrency: 1\nsandbox: off\nbots:\n  - congkak-bot-random\n" +
      arena.scripted_entry("ears", "go:backlog=20000 go:noise=3000", "env: {HEARD: heard}"));
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_EQ(arena.sql("SELECT count(*) FROM games WHERE reason = 'finished'"), "200");
  std::string order;
  const std::string heard = contents(arena.folder() / "heard");
  for (const auto line : split(heard, "\n")) {
    if (line.starts_with("game ") || line.starts_with("end ")) order += line.front();
  }
  EXPECT_THAT(order, testing::MatchesRegex("(ge){200}"));
}

TEST(Playing, AQuickBotHearsAnEndWhileASlowOpponentThinks) {
  const Arena arena;
  const std::string ears = "env: {HEARD: heard}\n    ";
  const Finished done =
      arena.run("games: 6\nconcurrency: 1\nsandbox: off\nrules: opening=sequential\nbots:\n" +
                arena.scripted_entry("quick", "", ears + "time: {move_ms: 60000}") +
                arena.scripted_entry("slow", "game:sleep=400", ears + "time: {move_ms: 50000}"));
  ASSERT_EQ(done.status, 0) << done.err;
  const std::string heard = contents(arena.folder() / "heard");
  int ends = 0;
  std::vector<int> ends_when_slow_opens;
  for (const auto line : split(heard, "\n")) {
    ends += line.starts_with("end ") ? 1 : 0;
    if (line.ends_with("homes=0,0 legal=1,2,3,4,5,6,7 ms=50000"))
      ends_when_slow_opens.push_back(ends);
  }
  EXPECT_THAT(ends_when_slow_opens, testing::ElementsAre(2, 6, 10));
}

TEST(Playing, RestartGivesEachGameANewProcess) {
  const std::string heard = heard_by_bot("games: 4\nrestart: true\ntime: {move_ms: 60000}");
  EXPECT_EQ(lines_starting(heard, "congkak").size(), 4U);
  EXPECT_EQ(lines_starting(heard, "end ").size(), 4U);
}

TEST(Playing, ABotsOwnTimeReplacesTheTournaments) {
  const std::string settings = "games: 2\ntime: {clock_ms: 90000, increment_ms: 7}";
  EXPECT_THAT(heard_by_bot(settings), HasSubstr(" ms=90000 clock=90000,90000 inc=7\n"));
  const std::string own = heard_by_bot(settings, "time: {nodes: 500}");
  EXPECT_THAT(own, HasSubstr(" ms=10000 nodes=500\n"));
  EXPECT_THAT(own, Not(HasSubstr("clock=")));
}

TEST(Playing, FrozenBotsPlayTheSameGames) {
  const std::string settings = "games: 4\nseed: 1\ntime: {move_ms: 60000}\nfreeze: ";
  EXPECT_EQ(heard_by_bot(settings + "true"), heard_by_bot(settings + "false"));
}

TEST(Playing, ASeedGivesTheSameGamesAtAnyConcurrency) {
  const auto games = [](const std::string& settings) {
    const Arena arena;
    arena.run(settings +
              "\ngames: 20\nrules: holes=5,seeds=4\ntime: {nodes: 300, move_ms: 60000}\n"
              "bots: [congkak-bot-random, congkak-bot-greedy, congkak-bot-alphabeta]");
    EXPECT_EQ(arena.count_games(), 60);
    return arena.sql(kAllGames);
  };
  const std::string alone = games("seed: 7\nconcurrency: 1");
  EXPECT_EQ(games("seed: 7\nconcurrency: 5"), alone);
  EXPECT_NE(games("seed: 8\nconcurrency: 1"), alone);
}

TEST(Playing, MajorityEndsAGameEarly) {
  const Arena arena;
  arena.run(
      "games: 10\nseed: 1\nadjudicate: majority\ntime: {move_ms: 60000}\nbots: "
      "[congkak-bot-random, congkak-bot-greedy]");
  EXPECT_EQ(arena.sql("SELECT count(*) > 5, min(max(south_home, north_home)) > 49, max(south_home "
                      "+ north_home) < 98 "
                      "FROM games WHERE reason = 'majority'"),
            "1,1,1");
  arena.ok({"verify"});
}

TEST(Playing, SeveralRoundsWithBurntHolesAreRefereed) {
  const std::string heard = heard_by_bot(
      "games: 6\nseed: 1\nrules: holes=4,seeds=3,rounds=4,lap=yes\ntime: {move_ms: 60000}");
  EXPECT_THAT(heard, ContainsRegex(" round=2 burnt=m1"));
  EXPECT_THAT(heard, Not(ContainsRegex("reason=[^f]")));
}

TEST(Playing, TenThousandGamesAreStoredSmallAndVerified) {
  const Arena arena;
  arena.ok({"match", "congkak-bot-random", "congkak-bot-random", "--games", "10000", "--name",
            "bulk", "--move-ms", "60000"});
  EXPECT_THAT(arena.ok({"verify"}), StartsWith("Replayed 10,000 games"));
  EXPECT_LT(std::filesystem::file_size(arena.database()), 400U * 10'000);
}

TEST(Playing, ManySleepingBotsPlayAtOnceAfterTheFileLimitIsRaised) {
  const Arena arena;
  arena.configure(
      "games: 128\nconcurrency: 128\nrules: holes=2,seeds=1\ntime: {move_ms: 4000, startup_ms: "
      "120000}\nbots:\n" +
      arena.scripted_entry("a", "go1:sleep-share=50") +
      arena.scripted_entry("b", "go1:sleep-share=50"));
  const Finished done =
      run({"sh", "-c", "ulimit -Sn 64 && exec \"$0\" run cup.yaml", product_program("congkak")},
          {.dir = arena.folder().path()});
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_EQ(arena.sql("SELECT reason, count(*) FROM games GROUP BY 1"), "finished,128");
}

TEST(Playing, TooLowAHardFileLimitIsExplainedBeforePlay) {
  const Arena arena;
  arena.configure("games: 128\nconcurrency: 64\nbots: [congkak-bot-random, congkak-bot-greedy]");
  const Finished done =
      run({"sh", "-c", "ulimit -n 100 && exec \"$0\" run cup.yaml", product_program("congkak")},
          {.dir = arena.folder().path()});
  EXPECT_EQ(done.status, 1);
  EXPECT_THAT(done.err, HasSubstr("the hard limit is 100; lower the concurrency"));
  EXPECT_FALSE(exists(arena.database()));
}

TEST(Playing, MoreBotsThanAWorkerKeepsStillPlayEveryPairing) {
  const Arena arena;
  std::string config =
      "games: 2\nconcurrency: 1\nrules: holes=3,seeds=2\ntime: {move_ms: 60000}\nbots:\n";
  for (int i = 0; i < 12; ++i) config += arena.scripted_entry("bot" + std::to_string(i), "");
  ASSERT_EQ(arena.run(config).status, 0);
  EXPECT_EQ(arena.sql("SELECT count(DISTINCT south || '/' || north), count(*), sum(reason = "
                      "'finished') FROM games"),
            "132,132,132");
  EXPECT_EQ(arena.bots_alive(), 0U);
}

TEST(Playing, ATranscriptHoldsBothSidesUnderAHarmlessFileName) {
  const Arena arena;
  arena.run(
      "games: 2\nconcurrency: 1\ntranscripts: said\ntime: {move_ms: 60000}\nbots:\n  - "
      "congkak-bot-random\n" +
      arena.scripted_entry("../up", "'go1:shout=hm{e}{n}'"));
  const std::string transcript = contents(arena.folder() / "said/cup/%2E.%2Fup.table-1.log");
  for (const char* line : {" > congkak version=1\n", " < ready name=scripted\n",
                           " < move id=1 hole=", " ! hm\\x1b\n", " > quit\n"}) {
    EXPECT_THAT(transcript, HasSubstr(line));
  }
}

TEST(Playing, DryRunShowsThePlanAndWritesNothing) {
  const Arena arena;
  arena.configure(
      "games: 100000000\nbots: [congkak-bot-random, congkak-bot-greedy, congkak-bot-alphabeta]");
  const std::string plan = arena.ok({"run", "cup.yaml", "--dry-run"});
  EXPECT_THAT(plan, HasSubstr("300,000,000 to play"));
  EXPECT_THAT(plan, HasSubstr("congkak-bot-greedy"));
  EXPECT_FALSE(exists(arena.folder() / "results"));
}

TEST(Playing, AMatchIsStoredOnlyWithAName) {
  const Arena arena;
  const std::vector<std::string> match{"match", "congkak-bot-random", "congkak-bot-random",
                                       "--games", "4"};
  EXPECT_THAT(arena.ok(match),
              StartsWith("congkak-bot-random against congkak-bot-random #2\n  Games   4:"));
  EXPECT_FALSE(exists(arena.folder() / "results"));
  auto named = match;
  named.insert(named.end(), {"--name", "night"});
  const std::string first = arena.ok(named);
  EXPECT_EQ(arena.ok(named), first);
  EXPECT_EQ(arena.sql("SELECT name, games FROM tournaments"), "night,4");
}

TEST(Demo, RanksTheBotsWithIntervalsApartAndNoFaults) {
  const Arena arena;
  arena.configure(contents(source_file("configs/demo.yaml")) + "seed: demo\n");
  arena.ok({"run", "cup.yaml", "--db", arena.database()});
  EXPECT_EQ(arena.sql("SELECT group_concat(bot, ' '), sum(faults) FROM standings"),
            "alphabeta greedy random,0");
  EXPECT_EQ(arena.sql("SELECT sum(a.elo - a.error > b.elo + b.error) FROM standings a JOIN "
                      "standings b ON b.rank = a.rank + 1"),
            "2");
}

TEST(Demo, TheThreeJobsInTheReadmeWorkAsTyped) {
  std::istringstream readme(contents(source_file("README.md")));
  std::string script = "set -e\n";
  bool in_typed_file = false;
  for (std::string line; std::getline(readme, line);) {
    if (line.starts_with("$ ")) script += line.substr(2) + "\n";
    if (in_typed_file) script += line + "\n";
    in_typed_file = line.ends_with("<<END") || (in_typed_file && line != "END");
  }
  const Arena arena;
  arena.folder().write("bots/python/simple.py", contents(source_file("bots/python/simple.py")));
  const Finished done = arena.shell(script);
  EXPECT_EQ(done.status, 0) << done.err;
  EXPECT_EQ(arena.count_games(), 300);
  EXPECT_THAT(done.out, testing::ContainsRegex("cup +simple +1 +congkak-bot-greedy +1 +100 "));
}

TEST(Demo, ThePythonBotInTheReadmeIsTheShippedOneAndPlays) {
  const std::string bot = source_file("bots/python/simple.py");
  EXPECT_THAT(contents(source_file("README.md")), HasSubstr("```python\n" + contents(bot) + "```"));
  const Arena arena;
  arena.ok({"match", "python3 '" + bot + "'", "congkak-bot-random", "--games", "4", "--name", "m",
            "--move-ms", "60000"});
  EXPECT_EQ(arena.sql("SELECT DISTINCT reason FROM games"), "finished");
}

}  // namespace
}  // namespace congkak::test
