// Workers that a plain command starts, which needs neither root nor a server.

#include <sys/resource.h>

#include <thread>

#include "tests/cluster/on_workers.hpp"

namespace congkak::test {
namespace {

constexpr const char* kSeeded =
    "rules: holes=4,seeds=3\nseed: the-tournaments-own-seed\nopenings: {random: 2}\ntime: "
    "{move_ms: 60000, startup_ms: 60000}\n";

class Workers : public OnWorkers {
 protected:
  Finished run_on(const std::string& machines, const std::string& settings) const {
    return run(kSeeded + settings + "machines:\n" + machines);
  }
};

TEST_F(Workers, PlayEveryFormatAsThisMachineDoes) {
  folder().write("two.yaml", "machines:\n" + script_machine("one") + script_machine("two"));
  for (const auto& [name, settings] : std::map<std::string, std::string>{
           {"swiss", "format: swiss\ngames: 6\n" + seeded_bots(5)},
           {"knockout", "format: knockout\ngames: 2\n" + seeded_bots(4)},
           {"batches", "games: 40\nbatch: 8\nbots: [congkak-bot-random, congkak-bot-greedy]\n"}}) {
    configure(kSeeded + settings);
    ok({"run", "cup.yaml", "--name", name + " here"});
    ok({"run", "cup.yaml", "--name", name, "--machines", "two.yaml"});
    EXPECT_NE(games_of(name), "");
    EXPECT_EQ(games_of(name), games_of(name + " here")) << name;
    EXPECT_EQ(games_of(name, "machine NOT IN ('one', 'two')"), "");
  }
  EXPECT_EQ(pairs_on_two_machines(), "0");

  folder().write("tune.yaml", kSeeded + ("parameters: {tempo: {start: 1, min: 0, max: 2}}\npairs: "
                                         "30\nsprt: no\nbot: congkak-bot-random\nmachines:\n" +
                                         script_machine("one")));
  EXPECT_THAT(congkak({"tune", "tune.yaml"}).err, HasSubstr("one: 60 games"));
  ok({"verify"});
  EXPECT_THAT(workers(), testing::IsEmpty());
}

TEST_F(Workers, GetABotsFilesOnceAndNeverTheTournamentsSeed) {
  folder().write("bots/main.py",
                 "import os, sys\nassert os.path.islink('link') and os.access('tool', "
                 "os.X_OK)\nsys.path.append('lib')\nimport player\n");
  folder().write("bots/lib/player.py", "# the-players-source\n" + in_python());
  folder().write("bots/weights", std::string(200'000, '\xff'));
  folder().write_executable("bots/tool", "#!/bin/sh\n");
  std::filesystem::create_symlink("weights", folder() / "bots/link");
  // A submission must not see the other bots on the worker.
  folder().write(
      "entry.py",
      "import os\ntry: seen = len(os.listdir('../../bots'))\nexcept OSError: seen = 'nothing'\n" +
          in_python("{seen}"));
  ok(submitting({"entry.py", "--name", "entry"}));
  const std::string settings =
      "games: 2\ntranscripts: said\nbots:\n  - {name: own, command: python3 main.py, dir: bots}\n  "
      "- submitted: entry\n";
  const std::string machine = script_machine("pod", "tee heard | $work");
  const auto is_sent = [&](const std::string& name) {
    const Finished done = run_on(machine, "name: " + name + "\n" + settings);
    EXPECT_EQ(done.status, 0) << done.err;
    EXPECT_THAT(contents(folder() / "heard"), Not(HasSubstr("the-tournaments-own-seed")));
    return contents(folder() / "heard").find("the-players-source") != std::string::npos;
  };
  EXPECT_TRUE(is_sent("first"));
  EXPECT_FALSE(is_sent("again"));
  ASSERT_EQ(shell("for f in shelf/*/bots/*/weights; do echo x >> $f; done").status, 0);
  EXPECT_TRUE(is_sent("mended"));
  EXPECT_EQ(sql("SELECT count(*) FROM faults"), "0");
  EXPECT_EQ(sql("SELECT DISTINCT info FROM answers WHERE bot = 'entry'"), "code=nothing");
  EXPECT_EQ(shell("stat -c %a shelf/*").out, "700\n");
  EXPECT_THAT(contents(folder() / "said/first/own.workers.log"),
              AllOf(HasSubstr("game id 1 "), HasSubstr("game id 2 "), HasSubstr("< move id=1")));
}

TEST_F(Workers, AreLeftOutWithTheReasonAndNoBotIsBlamed) {
  folder().write("bot.py", "import os\nassert 'nowhere' not in os.environ['PATH']\n" + in_python());
  const std::string machines =
      script_machine("old", "echo; echo 'congkak-worker 0.0.1'; cat >/dev/null") +
      script_machine("bare", "PATH=/nowhere exec $work") +
      script_machine("odd", "PATH=/nowhere:$PATH exec $work") +
      script_machine("absent", "exec no-such-congkak work");
  const Finished done = run_on(
      machines, "games: 20\nbots: [python3 bot.py, congkak-bot-random, congkak-bot-greedy]\n");
  EXPECT_EQ(done.status, 1);
  EXPECT_THAT(
      done.err,
      AllOf(HasSubstr("no machine can play"), HasSubstr("old: it has congkak 0.0.1"),
            HasSubstr("bare: left out of the games of 'bot.py', which does not start there: "
                      "'python3' was not found"),
            HasSubstr("odd: left out"), HasSubstr("AssertionError"),
            HasSubstr("no-such-congkak: not found")));
  EXPECT_EQ(sql("SELECT count(*), sum(reason = 'finished') FROM games"), "20,20");

  const Finished tried = congkak({"machines", "--config", "cup.yaml", "--format", "json"});
  EXPECT_EQ(tried.status, 1);
  const auto rows = by("machine", Json::parse(tried.out));
  EXPECT_THAT(rows.at("old")["problem"].get<std::string>(), HasSubstr("0.0.1"));
  EXPECT_EQ(rows.at("odd")["cores"], 2);
  EXPECT_GT(rows.at("odd")["speed"], 0);
  EXPECT_THAT(rows.at("odd")["sandbox"], testing::Contains("files"));
}

TEST_F(Workers, ThatCannotPlayOneBotStillPlayAllTheOthers) {
  // A machine with a low limit may not score a crash.
  const std::string settings =
      "games: 4\nbots:\n" + scripted_entry("a crasher", "go2:exit=1") + seeded_bots(3).substr(6);
  const std::string worker = script_machine("pod", "ulimit -t 86400; exec $work");
  const Finished done = run_on(worker, settings);
  EXPECT_EQ(done.status, 1);
  EXPECT_THAT(done.err, AllOf(HasSubstr("under a hard limit"), HasSubstr("no machine can play")));
  EXPECT_EQ(sql("SELECT count(*) FROM games WHERE south LIKE 'bot%' AND north LIKE 'bot%'"), "12");
  EXPECT_EQ(sql("SELECT count(*) FROM faults"), "0");
  ASSERT_EQ(run_on(worker + "  - local\n", settings).status, 0);
  EXPECT_EQ(count_games(), 24);
}

TEST_F(Workers, KeepTheArenasFilesSecretOnAFileSystemThatTheyShare) {
  // Every bot may read below this folder, but for the secrets.
  const std::string base = folder() / "base", contest = base + "/lib/python3/cup";
  folder().write("entry.py", "try: seen = len(open('" + contest +
                                 "/cup.yaml').read())\nexcept OSError: seen = 'nothing'\n" +
                                 in_python("{seen}"));
  folder().write(
      "base/lib/python3/cup/cup.yaml",
      kSeeded + std::string("games: 2\nbots: [{submitted: entry}, congkak-bot-random]\nmachines: "
                            "[{command: congkak work, folder: ../../../../shelf}]\n"));
  const Finished done =
      shell("export PYTHONUSERBASE=" + base + " CONGKAK_DB=" + database() +
            "; congkak submit entry.py --name entry --move-ms 60000 && congkak run " + contest +
            "/cup.yaml");
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_EQ(sql("SELECT DISTINCT info FROM answers WHERE bot = 'entry'"), "code=nothing");
}

TEST_F(Workers, ScoreABotThatStartsNowhereAndOneMachinesGamesCanBeStruckOut) {
  const std::string bots =
      "games: 2\n" + seeded_bots(2) + scripted_entry("broken", "congkak:exit=3");
  const Finished done = run_on(script_machine("pod"), bots);
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_EQ(sql("SELECT bot, reason, exit_code, count(*) FROM faults"), "broken,startup,3,4");
  EXPECT_EQ(json({"games"})[0]["machine"], "pod");

  const Finished mistyped = congkak({"void", "--machine", "pad"});
  EXPECT_EQ(mistyped.status, 2);
  EXPECT_THAT(mistyped.err, HasSubstr("called 'pad', only on pod"));
  ok({"void", "--machine", "pod"});
  ASSERT_EQ(run_on("  - {name: here, local: yes}\n", bots).status, 0);
  EXPECT_EQ(sql("SELECT machine, status, count(*) FROM games GROUP BY 1, 2"),
            "here,rated,6\npod,void,6");
}

TEST_F(Workers, OutlastSilenceNoiseAndAFullDisk) {
  const std::string line = R"(mkdir silent 2>&- && { $work | { head -n 4; sleep 60; }; exit; }
mkdir noisy 2>&- && { $work | { head -n 2; echo 'not a message'; cat; }; exit; }
mkdir full 2>&- && ulimit -S -f 64 && echo $$ >limited
exec $work)";
  folder().write("bot.py", "#" + std::string(100'000, 'x') + "\n" + in_python());
  configure(kSeeded + ("games: 4\nbots: [python3 bot.py, congkak-bot-random]\nmachines:\n" +
                       script_machine("pod", line, "timeout_ms: 6000")));
  const auto running = start({"run", "cup.yaml"});
  ASSERT_TRUE(eventually([&] {
    return running->err().find("File too large") != std::string::npos;
  })) << running->err();
  const rlimit room{RLIM_INFINITY, RLIM_INFINITY};
  ASSERT_EQ(prlimit(std::stoi(contents(folder() / "limited")), RLIMIT_FSIZE, &room, nullptr), 0);
  const Finished done = running->wait();
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_THAT(done.err, HasSubstr("pod: it was silent for 6 s"));
  EXPECT_THAT(done.err, HasSubstr("'not a message' came on the link"));
  EXPECT_EQ(sql("SELECT count(*), sum(reason = 'finished') FROM games"), "4,4");
}

TEST_F(Workers, AskForTheirFilesAgainAndBlameNoBotWhenTheirFolderIsCleaned) {
  // The bot reads a file for each answer, once `go on` exists. So it can be held in its folder.
  folder().write("bots/bot.py", R"(import os, sys, time
for line in sys.stdin:
    kind, *rest = line.split()
    fields = dict(field.split("=", 1) for field in rest)
    if kind == "congkak":
        print("ready", flush=True)
    if kind == "go":
        open(os.environ["TMPDIR"] + "/asked", "w").close()
        while not os.path.exists(os.environ["TMPDIR"] + "/../go on"):
            time.sleep(0.01)
        open("bot.py").close()
        print(f"move id={fields['id']} hole={fields['legal'][0]}", flush=True)
)");
  const std::string settings =
      "games: 2\nbots: [{command: python3 bot.py, dir: bots}, congkak-bot-random]\nmachines:\n" +
      script_machine("pod", "TMPDIR=$PWD/scratch exec $work");
  // The second is what the bot sees if another worker on that machine has fetched the files again.
  for (const auto& [name, cleaning] : std::map<std::string, std::string>{
           {"removed", "rm -r shelf/*"},
           {"replaced", "cd shelf/* && cp -a bots new && rm -r bots && mv new bots"}}) {
    ASSERT_EQ(shell("rm -rf scratch; mkdir scratch").status, 0);
    configure(kSeeded + settings);
    const auto running = start({"run", "cup.yaml", "--name", name});
    ASSERT_TRUE(eventually([&] { return shell("ls scratch/*/asked").status == 0; }));
    ASSERT_EQ(shell(cleaning).status, 0);
    folder().write("scratch/go on", "");
    const Finished done = running->wait();
    ASSERT_EQ(done.status, 0) << done.err;
    EXPECT_THAT(done.err, HasSubstr("copy of the bots' files was removed or changed")) << name;
  }
  EXPECT_EQ(sql("SELECT count(*), sum(reason = 'finished') FROM games"), "4,4");
}

TEST_F(Workers, AreNotCalledSilentWhenTheArenaItselfWasStopped) {
  configure(kSeeded +
            ("games: 2\n" + seeded_bots(2, "go:hang") + "machines:\n" +
             script_machine("pod", "echo >>starts; tee -a heard | $work", "timeout_ms: 6000")));
  const auto running = start({"run", "cup.yaml"});
  ASSERT_TRUE(eventually([&] { return bots_alive() > 0; })) << running->err();
  running->signal(SIGSTOP);
  std::this_thread::sleep_for(std::chrono::milliseconds(6100));
  const std::size_t heard = contents(folder() / "heard").size();
  running->signal(SIGCONT);
  ASSERT_TRUE(eventually([&] { return contents(folder() / "heard").size() > heard; }));
  EXPECT_EQ(contents(folder() / "starts"), "\n") << running->err();
}

TEST_F(Workers, SayThatSlurmEndedTheirJobAndWhy) {
  // What a real srun printed when its job ran out of time.
  folder().write_executable("bin/srun", R"(#!/bin/sh
mkdir ended 2>&- || exec congkak work
cat >&2 <<END
slurmstepd-n1: error: *** STEP 24.0 ON n1 CANCELLED AT 2026-12-31T11:07:15 DUE TO TIME LIMIT ***
srun: Job step aborted: Waiting up to 32 seconds for job step to finish.
congkak: the worker was told to end
srun: error: n1: task 0: Exited with exit code 1
END
)");
  for (const char* tool : {"bin/squeue", "bin/scancel"})
    folder().write_executable(tool, "#!/bin/sh\n");
  configure(kSeeded +
            ("games: 2\n" + seeded_bots(2) + "machines:\n" + machine("slurm: {tasks: 1}")));
  const Finished done = shell("PATH=$PWD/bin:$PATH congkak run cup.yaml --db " + database());
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_THAT(done.err, HasSubstr("slurm: Slurm ended its job due to time limit\n"));
}

TEST_F(Workers, EndWithAnArenaThatIsKilled) {
  configure(kSeeded + ("games: 2\n" + seeded_bots(2, "go:hang") + "machines:\n" +
                       script_machine("pod", "$work; exit")));
  const auto running = start({"run", "cup.yaml"});
  ASSERT_TRUE(eventually([&] { return bots_alive() > 0; })) << running->err();
  running->signal(SIGKILL);
  EXPECT_TRUE(eventually([&] { return workers().empty() && bots_alive() == 0; }));
}

TEST_F(Workers, MistakesInTheListNameTheirLine) {
  for (const auto& [item, error] :
       std::map<std::string, std::string>{{"lab-07", "{ssh: lab-07}"},
                                          {"{cores: 2}", "either 'local'"},
                                          {"{ssh: -oProxyCommand=x}", "must end with a host"},
                                          {"{ssh: a, tasks: 2}", "inside 'slurm:'"},
                                          {"{slurm: {tasks: 2, cores: 2}}", "beside 'slurm:'"},
                                          {"{slurm: {tasks: 2000}}", "at most 2,000 workers"},
                                          {"{command: x, congkak: y}", "does not go with"},
                                          {"local", "twice"}}) {
    folder().write("m.yaml", "machines:\n  - local\n  - " + item + "\n");
    const Finished done = congkak({"machines", "--machines", "m.yaml"});
    EXPECT_EQ(done.status, 2) << item;
    EXPECT_THAT(done.err, AllOf(HasSubstr("m.yaml:3"), HasSubstr(error)));
  }
}

}  // namespace
}  // namespace congkak::test
