// Trouble that is the machine's or the organiser's, and so may cost no bot anything.

#include <csignal>
#include <filesystem>

#include <gmock/gmock.h>

#include "tests/support/arena.hpp"
#include "tests/support/shell_bot.hpp"
#include "tests/support/skip.hpp"

namespace congkak::test {

namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Machine : public testing::Test, public Arena {
 protected:
  static constexpr const char* kSubmit = "congkak submit --move-ms 60000 --startup-ms 60000 ";

  /// An entry of two files.
  void submit_team(const std::string& on_go = ":") const {
    folder().write("team/logic", shell_bot(on_go));
    folder().write("team/main.sh", "#!/bin/sh\n. ./logic\n");
    folder().write("team/bot.yaml", "command: ./main.sh\n");
    ASSERT_EQ(shell(kSubmit + std::string("team")).status, 0);
  }
  void configure_cup(const std::string& settings) const {
    configure(settings +
              "\nrules: holes=4,seeds=3\nopenings: {random: 2}\ntime: {move_ms: 60000, startup_ms: "
              "60000}\n"
              "bots: [congkak-bot-random, {submitted: all}]\n");
  }
  std::unique_ptr<Subprocess> start_playing() const {
    auto running = start({"run", "cup.yaml"});
    EXPECT_TRUE(eventually([&] { return count_games() > 0; })) << running->err();
    return running;
  }
  bool can_mount() const { return shell_with_small_disk("1m", "true").status == 0; }
  std::string faults() const { return sql("SELECT count(*) FROM faults"); }
};

TEST_F(Machine, MovingTheSubmissionsStopsTheRun) {
  submit_team();
  configure_cup("games: 20000\nrestart: true");
  const auto running = start_playing();
  fs::rename(database() + "-submissions", folder() / "elsewhere");
  const Finished done = running->wait();
  EXPECT_EQ(done.status, 1);
  EXPECT_THAT(done.err, HasSubstr("arena.db-submissions"));
  EXPECT_EQ(faults(), "0");
}

TEST_F(Machine, ADamagedCopyDoesNotPlayAndIsMendedBySubmittingAgain) {
  submit_team();
  configure_cup("games: 2");
  for (const auto& [damage, words] : {std::pair{"rm logic", "logic is missing"},
                                      {"echo exit >logic", "logic has changed"},
                                      {"chmod -x main.sh", "no longer executable"},
                                      {"rm -r \"$PWD\"", "is missing"}}) {
    ASSERT_EQ(shell(std::string("cd results/arena.db-submissions/*/ && ") + damage).status, 0);
    const Finished refused = congkak({"run", "cup.yaml"});
    EXPECT_EQ(refused.status, 1) << damage;
    EXPECT_THAT(refused.err, AllOf(HasSubstr("'team' is damaged"), HasSubstr(words)));
    const Finished verified = congkak({"verify"});
    EXPECT_EQ(verified.status, 1);
    EXPECT_THAT(verified.out + verified.err, HasSubstr(words));
    submit_team();
    ok({"verify"});
  }
  ok({"run", "cup.yaml"});
  EXPECT_EQ(sql("SELECT version, games, faults FROM standings WHERE bot = 'team'"), "1,2,0");
}

TEST_F(Machine, AFullScratchDiskForfeitsNoGameAndRefusesNoEntry) {
  if (!can_mount()) SKIP_FOR_LACK_OF("mount namespaces");
  submit_team("echo note >$TMPDIR/note || exit");
  configure_cup("games: 2");
  folder().write("late.c", "int main(void) { return 0; }");
  for (const std::string& command :
       {std::string("congkak run cup.yaml"), kSubmit + std::string("late.c"),
        kSubmit + std::string("team --name twin")}) {
    const Finished done = shell_with_small_disk(
        "1m", "head -c 2000000 /dev/zero >small/fill 2>&-; TMPDIR=$PWD/small " + command);
    EXPECT_EQ(done.status, 1) << command;
    EXPECT_THAT(done.err, HasSubstr("small is full"));
  }
  EXPECT_EQ(faults(), "0");
  EXPECT_EQ(sql("SELECT count(*) FROM submissions"), "1");
}

TEST_F(Machine, ABotIsNotExcusedBySayingThatTheDiskIsFull) {
  ASSERT_EQ(run("games: 2\nbots:\n  - congkak-bot-random\n" +
                scripted_entry("liar", "'go:shout=No space left on device' go:exit=1"))
                .status,
            0);
  EXPECT_EQ(faults(), "2");
}

TEST_F(Machine, AnEntryThatLacksItsInterpreterStopsTheRunBeforePlay) {
  folder().write("net.py", "import weights\n" + contents(source_file("bots/python/simple.py")));
  ASSERT_EQ(shell("python3 -m venv --without-pip with && python3 -m venv --without-pip without && "
                  "cd with/lib/python*/site-packages && touch weights.py")
                .status,
            0);
  ASSERT_EQ(shell("PATH=$PWD/with/bin:$PATH " + std::string(kSubmit) + "net.py").status, 0);
  configure_cup("games: 2");
  const Finished stopped = shell("PATH=$PWD/without/bin:$PATH congkak run cup.yaml");
  EXPECT_EQ(stopped.status, 1);
  EXPECT_THAT(stopped.err,
              AllOf(HasSubstr("No module named 'weights'"), HasSubstr("/with/bin/python3"),
                    HasSubstr("/without/bin/python3"), Not(HasSubstr("sandbox"))));
  EXPECT_EQ(count_games(), 0);

  ASSERT_EQ(shell("cd without/lib/python*/site-packages && touch weights.py").status, 0);
  EXPECT_EQ(shell("PATH=$PWD/without/bin:$PATH congkak run cup.yaml").status, 0);
  EXPECT_EQ(faults(), "0");
}

TEST_F(Machine, NoLimitOfTheShellReachesABot) {
  folder().write_executable(
      "teller",
      shell_bot(
          "echo info $id is=$(ulimit -s),$(ulimit -n),$(ulimit -t),$(ulimit -f | cut -c1-2)"));
  const auto told = [&](const std::string& limits, const std::string& settings) {
    fs::remove_all(folder() / "results");
    configure(settings +
              "\ngames: 2\nrules: holes=2,seeds=1\ntime: {move_ms: 60000}\nbots: "
              "[congkak-bot-random, ./teller]");
    EXPECT_EQ(shell(limits + "; congkak run cup.yaml").status, 0);
    return sql("SELECT DISTINCT info FROM answers WHERE bot = 'teller'");
  };
  const std::string usual = told("true", "");
  EXPECT_THAT(usual, HasSubstr("is=8192,1024,unlimited,"));
  EXPECT_EQ(told("ulimit -S -s 2048; ulimit -S -n 200; ulimit -S -t 900; ulimit -S -f 99999", ""),
            usual);
  EXPECT_THAT(told("true", "limits: {stack_mb: 64}"), HasSubstr("is=65536,"));
}

TEST_F(Machine, AHardLimitThatCannotBeLiftedTakesTheBlame) {
  configure("games: 2\nbots:\n  - congkak-bot-random\n" + scripted_entry("deep", "go:kill=11"));
  const std::string unprivileged =
      ::geteuid() == 0 ? "setpriv --bounding-set=-sys_resource --inh-caps=-sys_resource " : "";
  const Finished done = shell("ulimit -s 4096; " + unprivileged + "congkak run cup.yaml");
  EXPECT_EQ(done.status, 1);
  EXPECT_THAT(done.err, HasSubstr("ulimit -s"));
  EXPECT_EQ(faults(), "0");
}

TEST_F(Machine, DeletingTheResultsFailsTheRun) {
  configure("games: 2000000\nbots: [congkak-bot-random, congkak-bot-greedy]");
  const auto running = start_playing();
  fs::remove_all(folder() / "results");
  const Finished done = running->wait();
  EXPECT_EQ(done.status, 1);
  EXPECT_THAT(done.err, HasSubstr("arena.db was deleted or moved"));
}

TEST_F(Machine, ASubmissionNamedLikeAListedBotStopsNoLeague) {
  submit_team();
  configure_cup("format: league");
  const auto running = start_playing();
  ASSERT_EQ(shell(kSubmit + std::string("team --name congkak-bot-random")).status, 0);
  EXPECT_TRUE(
      eventually([&] { return running->err().find("does not play") != std::string::npos; }));
  const long before = count_games();
  EXPECT_TRUE(eventually([&] { return count_games() > before; }));
  running->signal(SIGINT);
  EXPECT_EQ(running->wait().status, 130);

  ok({"retire", "congkak-bot-random"});
  configure_cup("name: next\ngames: 2");
  EXPECT_THAT(congkak({"run", "cup.yaml"}).err, HasSubstr("Played 2 games"));
}

TEST_F(Machine, MergeNamesTheSourceThatIsDamaged) {
  ok({"match", "congkak-bot-random", "congkak-bot-greedy", "--games", "400", "--name", "a", "--db",
      "source.db"});
  ok({"match", "congkak-bot-random", "congkak-bot-greedy", "--games", "2", "--name", "b"});
  const Finished done = shell(
      "page=$(sqlite3 source.db \"SELECT rootpage FROM sqlite_schema WHERE name = 'game_log'\")\n"
      "dd if=/dev/zero of=source.db bs=4096 seek=$((page - 1)) count=1 conv=notrunc 2>&-\n"
      "congkak merge source.db");
  EXPECT_EQ(done.status, 1);
  EXPECT_THAT(done.err, AllOf(HasSubstr("source.db is damaged"), Not(HasSubstr("arena.db"))));
}

TEST_F(Machine, AFullTemporaryFolderIsNamed) {
  if (!can_mount()) SKIP_FOR_LACK_OF("mount namespaces");
  ok({"match", "congkak-bot-random", "congkak-bot-greedy", "--games", "2", "--name", "a"});
  const Finished done =
      shell_with_small_disk("1m",
                            "TMPDIR=$PWD/small congkak sql 'WITH RECURSIVE n(i) AS (SELECT 1 UNION "
                            "ALL SELECT i + 1 FROM n LIMIT 40000) "
                            "SELECT count(DISTINCT randomblob(1000)) FROM n'");
  EXPECT_EQ(done.status, 1);
  EXPECT_THAT(done.err, AllOf(HasSubstr("small is full"), Not(HasSubstr("database"))));
}

TEST_F(Machine, ACopyWithItsLogButNoIndexIsReadInAReadOnlyFolder) {
  configure("games: 2000000\nbots: [congkak-bot-random, congkak-bot-greedy]");
  const auto running = start_playing();
  running->signal(SIGKILL);
  running->wait();
  const std::string unprivileged =
      ::geteuid() == 0 ? "setpriv --bounding-set=-dac_override --inh-caps=-dac_override " : "";
  const Finished done =
      shell("mkdir copy; cp results/arena.db results/arena.db-wal copy; chmod -R a-w copy\n" +
            unprivileged +
            "congkak sql 'SELECT count(*) AS n FROM games' --db copy/arena.db --format csv; chmod "
            "-R u+w copy");
  EXPECT_EQ(done.out, "n\n" + std::to_string(count_games()) + "\n") << done.err;
}

}  // namespace

}  // namespace congkak::test
