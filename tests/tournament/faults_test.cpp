// Each row of the protocol's table of faults, and all that looks like a fault but is none.

#include <csignal>

#include <gmock/gmock.h>

#include "tests/support/arena.hpp"

namespace congkak::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string kPatient =
    "games: 2\nrules: holes=4,seeds=4\ntime: {move_ms: 60000, startup_ms: 60000}\nbots:\n  - "
    "congkak-bot-random\n";

struct FaultCase {
  std::string name;
  std::string script;
  std::string reason;
  std::string detail;
  std::string settings;
};

void PrintTo(const FaultCase& fault, std::ostream* out) { *out << fault.name; }

const std::string kBrief = "time: {move_ms: 1000}";
const std::string kBriefStart = "time: {startup_ms: 300}";

const std::vector<FaultCase> kFaults{
    {"NeverReady", "congkak:hang", "startup", "`ready` within 300 ms", kBriefStart},
    {"ExitsBeforeReady", "congkak:exit=3", "startup", "status 3"},
    {"NeverAnswers", "go:hang", "timeout", "within 1050 ms", kBrief},
    {"OutputDoesNotExtendTheDeadline", "go:drip", "timeout", "`move id=1`", kBrief},
    {"StrayLineIsQuoted", "'go:reply=move 3{n}'", "timeout", "'move 3'", kBrief},
    {"NoNewline", "'go:reply=move id={id} hole={hole}'", "timeout", "without a newline", kBrief},
    {"StopsReading", "congkak:close=0 'congkak:reply=ready{n}' congkak:hang", "timeout",
     "stopped reading", kBrief},
    {"ClockRunsOut", "go:sleep=700", "timeout", "`move id=", "time: {clock_ms: 1000}"},
    {"Exits", "go:exit=9", "crash", "status 9"},
    {"ExitsWithZero", "go:exit=0", "crash", "status 0"},
    {"IsKilled", "go:kill=11", "crash", "SIGSEGV"},
    {"ClosesItsOutput", "go:close=1 go:hang", "crash", "closed its standard output"},
    {"ExitsWhileAChildHoldsItsOutput", "go:fork go:exit=4", "crash", "status 4"},
    {"HoleOutOfRange", "'go:reply=move id={id} hole=11{n}'", "illegal", "legal holes were 1,2,3,4"},
    {"HoleZero", "'go:reply=move id={id} hole=0{n}'", "illegal", "count from 1"},
    {"HoleNotANumber", "'go:reply=move id={id} hole=1x{n}'", "illegal", "hole=1x"},
    {"HoleOverflows", "'go:reply=move id={id} hole=4294967297{n}'", "illegal", "legal holes"},
    {"HoleMissing", "'go:reply=move id={id}{n}'", "illegal", "lacks a `hole`"},
    {"IdMissing", "'go:reply=move hole={hole}{n}'", "illegal", "lacks the `id`"},
    {"IdNeverSent", "'go:reply=move id=999 hole={hole}{n}'", "illegal", "never sent"},
    {"LongLine", "go:long-line=65537", "flood", "64 KiB"},
    {"TooMuchOutput", "go:chatter=4300000", "flood", "4 MiB"},
    {"TooMuchMemory", "go:allocate=400 go:hang", "memory", "200", "limits: {memory_mb: 200}"},
};

class Fault : public testing::TestWithParam<FaultCase> {};

TEST_P(Fault, LosesEachGameWithItsReason) {
  const FaultCase& fault = GetParam();
  const Arena arena;
  const Finished done =
      arena.run(kPatient + arena.scripted_entry("bad", fault.script, fault.settings));
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_EQ(arena.sql("SELECT winner, reason, count(*) FROM games GROUP BY 1, 2"),
            "congkak-bot-random," + fault.reason + ",2");
  EXPECT_THAT(arena.sql("SELECT detail FROM faults WHERE bot = 'bad'"), HasSubstr(fault.detail));
  EXPECT_THAT(done.err, HasSubstr("bad had 2 faults (" + fault.reason + ")"));
  EXPECT_EQ(arena.bots_alive(), 0U);
  arena.ok({"verify"});
}

INSTANTIATE_TEST_SUITE_P(Table, Fault, testing::ValuesIn(kFaults));

TEST(Faults, OfEveryKindInOneTournamentCostTheHonestBotsNothing) {
  const Arena arena;
  std::string config = "format: gauntlet\n" + kPatient + "  - congkak-bot-greedy\n";
  for (const FaultCase& fault : kFaults)
    config += arena.scripted_entry(fault.name, fault.script, fault.settings);
  ASSERT_EQ(arena.run(config).status, 0);
  const std::string losses =
      "\n" + arena.sql("SELECT bot, reason, count(*) FROM faults GROUP BY 1, 2") + "\n";
  for (const FaultCase& fault : kFaults)
    EXPECT_THAT(losses, HasSubstr("\n" + fault.name + "," + fault.reason + ",2\n"));
  EXPECT_THAT(losses, Not(HasSubstr("congkak-bot")));
  EXPECT_EQ(arena.bots_alive(), 0U);
}

const std::vector<FaultCase> kHarmless{
    {"CrlfBomAndSpaces",
     "'congkak:reply={bom}ready{r}{n}' 'go:reply={r}{n}  move  hole={hole}   id={id} {r}{n}'"},
    {"LineInPieces", "'go1:pieces=move id={id} hole={hole}{n}'"},
    {"UnknownKeys", "'go:reply=move mood=fine id={id} hole={hole}{n}'"},
    {"DebugPrints", "'congkak:say=hello{n}' 'go:say=thinking about it{n}move 3{n}{bad}{n}'"},
    {"SecondAnswerToOneRequest", "'moved:say=move id={id} hole=99{n}'"},
    {"LongestLine", "go:long-line=65536"},
    {"MuchOutputOverSeveralRequests", "go:chatter=3000000"},
    {"MuchOnStandardError", "go1:noise=8000000"},
    {"ExitsAfterEachGame", "end:exit=0"},
    {"CrashesBetweenGames", "game2:kill=11"},
    {"IgnoresQuit", "quit:hang"},
    {"LeavesAChild", "congkak:fork"},
    {"LateWithinTheGrace", "go1:sleep=100", "", "", "time: {move_ms: 1, grace_ms: 60000}"},
    {"SlowStartIsNotMoveTime", "congkak:sleep=2200", "", "", "time: {move_ms: 2000}"},
};

class NoFault : public testing::TestWithParam<FaultCase> {};

TEST_P(NoFault, PlaysEachGameOut) {
  const Arena arena;
  const Finished done =
      arena.run("concurrency: 1\n" + kPatient +
                arena.scripted_entry("odd", GetParam().script, GetParam().settings));
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_EQ(arena.sql("SELECT reason, count(*) FROM games GROUP BY 1"), "finished,2") << done.err;
  EXPECT_EQ(arena.bots_alive(), 0U);
}

INSTANTIATE_TEST_SUITE_P(Table, NoFault, testing::ValuesIn(kHarmless));

TEST(Faults, CostOneGameAndTheNextGetsANewProcess) {
  const Arena arena;
  arena.run(
      "games: 6\nconcurrency: 1\nsandbox: off\ntime: {move_ms: 60000}\nbots:\n  - "
      "congkak-bot-random\n" +
      arena.scripted_entry("bad", "go2:once go2:exit=1", "env: {ONCE: flag}"));
  EXPECT_EQ(arena.sql("SELECT reason FROM games ORDER BY id"),
            "crash\nfinished\nfinished\nfinished\nfinished\nfinished");
}

TEST(Faults, KeepTheExitCodeOrSignalAndTheLastOutput) {
  const Arena arena;
  arena.run(kPatient +
            arena.scripted_entry("exits", "go:noise=100000 'go:shout=last words' go:exit=9") +
            arena.scripted_entry("killed", "'go:say=debug print{n}' go:kill=9"));
  EXPECT_EQ(arena.sql("SELECT DISTINCT bot, exit_code, signal FROM faults ORDER BY 1"),
            "exits,9,\nkilled,,9");
  EXPECT_EQ(
      arena.sql(
          "SELECT DISTINCT length(output), substr(output, -10) FROM faults WHERE bot = 'exits'"),
      "4096,last words");
  EXPECT_THAT(arena.ok({"show", arena.sql("SELECT min(game) FROM faults WHERE bot = 'killed'")}),
              HasSubstr("| debug print"));
}

TEST(Faults, OfBothBotsAtOnceCountForNeither) {
  for (const std::string script : {"congkak:exit=1", "go:exit=1"}) {
    const Arena arena;
    const Finished done =
        arena.run("games: 2\ntime: {move_ms: 60000}\nbots:\n" + arena.scripted_entry("a", script) +
                  arena.scripted_entry("b", script));
    ASSERT_EQ(done.status, 0) << done.err;
    EXPECT_EQ(arena.sql("SELECT DISTINCT result FROM games"), "none");
    EXPECT_EQ(arena.sql("SELECT DISTINCT games, losses, faults, elo FROM standings"), "0,0,2,");
    arena.ok({"verify"});
  }
}

TEST(Faults, ADeadlineHoldsWhileTheArenaWaitsForTheOtherBot) {
  const Arena arena;
  arena.run("games: 2\nconcurrency: 1\nbots:\n" +
            arena.scripted_entry("slow", "go:sleep=2000", "time: {move_ms: 60000}") +
            arena.scripted_entry("late", "go:sleep=1500", "time: {move_ms: 20}"));
  EXPECT_EQ(arena.sql("SELECT DISTINCT winner, reason, moves FROM games"), "slow,timeout,");
}

TEST(Faults, ABotThatHangsAtStartUpSoonGetsLessTime) {
  const Arena arena;
  arena.run("games: 10\nconcurrency: 1\nbots:\n  - congkak-bot-random\n" +
            arena.scripted_entry("hung", "congkak:hang", "time: {startup_ms: 600}"));
  EXPECT_EQ(arena.sql("SELECT sum(detail LIKE '%within 600 ms%'), sum(detail LIKE '%within 100 "
                      "ms%') FROM faults"),
            "2,8");
}

TEST(Faults, AStoppedArenaCostsNoBotAGame) {
  const Arena arena;
  arena.configure(
      "games: 2\nconcurrency: 1\nsandbox: off\nrules: holes=4,seeds=4\ntime: {clock_ms: "
      "3000}\nbots:\n" +
      arena.scripted_entry("a", "go1:sleep=300 go:sleep=80", "env: {HEARD: heard}") +
      arena.scripted_entry("b", "go:sleep=80"));
  const auto running = arena.start({"run", "cup.yaml"});
  const std::string heard = arena.folder() / "heard";
  ASSERT_TRUE(eventually(
      [&] { return exists(heard) && contents(heard).find("go id=1") != std::string::npos; }));
  running->signal(SIGSTOP);
  sleep(4);
  running->signal(SIGCONT);
  ASSERT_EQ(running->wait().status, 0);
  EXPECT_EQ(arena.sql("SELECT DISTINCT reason FROM games"), "finished");
}

TEST(Faults, OfAnUnstoredMatchAreShownWithTheBotsOutput) {
  const Arena arena;
  const Finished done =
      arena.congkak({"match", arena.scripted("'go:shout=Traceback{e}[2J' go:exit=1"),
                     "congkak-bot-random", "--games", "2", "--move-ms", "60000"});
  EXPECT_EQ(done.status, 0);
  EXPECT_THAT(done.err, HasSubstr("| Traceback\\x1b[2J"));
  EXPECT_THAT(done.err, Not(HasSubstr("\x1b")));
}

}  // namespace
}  // namespace congkak::test
