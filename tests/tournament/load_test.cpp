// A machine that lacks CPU time or memory costs no bot a game, and no bot can hide behind that.

#include <sched.h>

#include <filesystem>
#include <list>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/arena.hpp"
#include "tests/support/shell_bot.hpp"
#include "tests/support/skip.hpp"

namespace congkak::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Load : public testing::Test, public Arena {
 protected:
  /// Each is in a session of its own, as a bot is, and ends by itself at the latest.
  void start_busy_loops(int count) {
    for (int i = 0; i < count; ++i) {
      loops_.emplace_back(std::vector<std::string>{
          "taskset", "-c", core_, "setpriv", "--pdeathsig", "KILL", "timeout", "20", "setsid",
          "setpriv", "--pdeathsig", "KILL", "sh", "-c", "while :; do :; done"});
    }
  }
  void stop_busy_loops() { loops_.clear(); }

  std::vector<std::string> on_one_core(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"taskset", "-c", core_, product_program("congkak")});
    return arguments;
  }

  /// Two short games of `mine`, which follows `script`.
  std::unique_ptr<Subprocess> start_games(const std::string& script,
                                          const std::string& time = kTime,
                                          const std::string& opponent = "") const {
    configure(fmt::format(
        "games: 2\nconcurrency: 1\nrules: holes=3,seeds=2\nseed: 1\ntime: {}\nbots:\n{}{}", time,
        scripted_entry("mine", script),
        scripted_entry("other", opponent, "time: {move_ms: 20000}")));
    return std::make_unique<Subprocess>(on_one_core({"run", "cup.yaml"}),
                                        RunOptions{.dir = folder().path()});
  }

  /// The number of `mine`'s faults that meet `condition`.
  std::string faults(const std::string& condition = "TRUE") const {
    return sql("SELECT count(*) FROM faults WHERE bot = 'mine' AND " + condition);
  }

  /// Runs a script that sees the file `vmstat` as the kernel's count of its kills.
  Finished shell_with_own_vmstat(const std::string& script) const {
    folder().write("vmstat", "nr_free_pages 1\noom_kill 0\n");
    return shell_with_small_disk("1m", "mount --bind vmstat /proc/vmstat && " + script);
  }
  /// Shell code that looks like a kill by the kernel, the first `times` that it runs.
  std::string oom_kill(int times) const {
    return fmt::format(
        R"sh(n=$(sed -n 's/oom_kill //p' {0}); if [ $n -lt {1} ]; then printf 'a 1\noom_kill %s\n' $((n + 1)) >{0}; kill -9 $$; fi)sh",
        folder() / "vmstat", times);
  }

  static constexpr const char* kTime = "{move_ms: 100, grace_ms: 10}";

 private:
  std::string core_ = std::to_string(sched_getcpu());
  std::list<Subprocess> loops_;
};

TEST_F(Load, ABotThatWaitsForACoreGetsThatTimeBack) {
  start_busy_loops(4);
  ASSERT_EQ(start_games("go:spin=60")->wait().status, 0);
  EXPECT_EQ(count_games(), 2);
  EXPECT_EQ(faults(), "0");
}

TEST_F(Load, AClockDoesNotRunOutByWaitingForACore) {
  start_busy_loops(4);
  ASSERT_EQ(start_games("go:spin=30", "{clock_ms: 250, grace_ms: 10}")->wait().status, 0);
  EXPECT_EQ(faults(), "0");
}

TEST_F(Load, AnOpponentThatThinksOutOfTurnCostsNoGame) {
  ASSERT_EQ(start_games("go:spin=80", kTime, "moved:threads=8")->wait().status, 0);
  EXPECT_EQ(faults(), "0");
}

TEST_F(Load, ASlowBotLosesOnABusyMachineTooAndItsTimesAreStored) {
  start_busy_loops(2);
  ASSERT_EQ(start_games("go:spin=400")->wait().status, 0);
  EXPECT_EQ(faults("reason = 'timeout' AND cpu_ms BETWEEN 90 AND 200 AND wait_ms > 100"), "2");
  EXPECT_THAT(ok({"show", "1"}), HasSubstr("ms of CPU time, and waited"));
}

TEST_F(Load, SleepingEarnsNoTime) {
  start_busy_loops(2);
  ASSERT_EQ(start_games("go:sleep=300")->wait().status, 0);
  EXPECT_EQ(faults("reason = 'timeout' AND cpu_ms < 50"), "2");
}

TEST_F(Load, WaitingForItsOwnThreadsEarnsNoTime) {
  ASSERT_EQ(start_games("go:threads=20 go:spin=20")->wait().status, 0);
  EXPECT_EQ(faults("reason = 'timeout' AND cpu_ms > 90"), "2");
}

TEST_F(Load, WaitingForChildrenThatTheKernelForgetsEndsInALoss) {
  const Finished done = start_games("go:children=3000")->wait();
  EXPECT_THAT(done.err, Not(HasSubstr("played again")));
  EXPECT_EQ(faults("reason = 'timeout'"), "2");
}

TEST_F(Load, AStarvedGameIsPlayedAgainAndPlayPausesIfThatGoesOn) {
  start_busy_loops(20);
  const auto running = start_games("go:spin=90");
  EXPECT_TRUE(eventually([&] { return running->err().find("play pauses") != std::string::npos; }));
  stop_busy_loops();
  const Finished done = running->wait();
  EXPECT_THAT(done.err, HasSubstr("too little CPU time; the game is played again"));
  EXPECT_EQ(count_games(), 2);
  EXPECT_EQ(faults(), "0");
}

TEST_F(Load, TheCheckRefusesNoBotForWaitingForACore) {
  start_busy_loops(3);
  const Finished done = test::run(
      on_one_core({"check", scripted("go:spin=30"), "--move-ms", "60", "--grace-ms", "10"}));
  EXPECT_EQ(done.status, 0) << done.out;
}

TEST_F(Load, ABuildGetsBackTheTimeThatItWaitedForACore) {
  folder().write_executable("team/main.sh", shell_bot());
  folder().write("team/bot.yaml",
                 "command: ./main.sh\nbuild: ./spinner go:spin=500 <request; true\n");
  folder().write("team/request", "go id=1 legal=1 ms=1\n");
  std::filesystem::copy(test_program("scripted-bot"), folder() / "team/spinner");
  start_busy_loops(3);
  const Finished done =
      test::run(on_one_core({"submit", "team", "--build-seconds", "1"}), {.dir = folder().path()});
  EXPECT_EQ(done.status, 0) << done.err;
}

TEST_F(Load, AGameIsPlayedAgainIfTheKernelKilledABotWithinItsLimit) {
  if (shell_with_own_vmstat("true").status != 0) SKIP_FOR_LACK_OF("mount namespaces");
  folder().write_executable("mine", shell_bot(oom_kill(2)));
  configure(
      "games: 2\nconcurrency: 1\nsandbox: off\nrules: holes=3,seeds=2\nbots: [./mine, "
      "congkak-bot-random]");
  const Finished done = shell_with_own_vmstat("congkak run cup.yaml");
  EXPECT_THAT(done.err, HasSubstr("ran out of memory"));
  EXPECT_THAT(done.err, HasSubstr("play pauses"));
  EXPECT_EQ(count_games(), 2);
  EXPECT_EQ(faults(), "0");
}

TEST_F(Load, ABotThatKillsItselfLoses) {
  ASSERT_EQ(start_games("go:spin=40 go:kill=9", "{move_ms: 20000}")->wait().status, 0);
  EXPECT_EQ(faults("signal = 9 AND cpu_ms >= 39 AND detail LIKE '%ms of CPU time%'"), "2");
}

TEST_F(Load, AMergeKeepsTheTimesOfAFault) {
  ok({"match", scripted("go:spin=20 go:kill=9"), "congkak-bot-random", "--games", "2", "--move-ms",
      "20000", "--name", "a", "--db", "source.db"});
  ok({"merge", "source.db"});
  EXPECT_EQ(sql("SELECT count(*) FROM faults WHERE cpu_ms >= 19 AND wait_ms >= 0"), "2");
}

TEST_F(Load, NoEntryIsRefusedBecauseTheKernelKilledItOrItsBuild) {
  if (shell_with_own_vmstat("true").status != 0) SKIP_FOR_LACK_OF("mount namespaces");
  folder().write_executable("killed/main.sh", shell_bot(oom_kill(1)));
  folder().write_executable("built/main.sh", shell_bot());
  folder().write("built/compiler", oom_kill(1));
  for (const std::string entry : {"killed", "built --command ./main.sh --build 'sh compiler'"}) {
    const Finished done = shell_with_own_vmstat("congkak submit --sandbox off " + entry);
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(done.err, HasSubstr("ran out of memory")) << entry;
  }
  EXPECT_EQ(sql("SELECT count(*) FROM submissions"), "0");
}

}  // namespace
}  // namespace congkak::test
