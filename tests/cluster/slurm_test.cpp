#include <csignal>
#include <random>
#include <thread>

#include "arena/common/moment.hpp"
#include "tests/cluster/on_workers.hpp"
#include "tests/cluster/servers.hpp"

namespace congkak::test {
namespace {

using namespace std::chrono_literals;

class Cluster : public OnWorkers {
 protected:
  void SetUp() override {
    REQUIRE_SERVERS();
    slurm_.emplace();
    ssh_.emplace(slurm_->setting());
  }

  std::unique_ptr<Subprocess> start_with(Words words, Words env = {}) const {
    words.insert(words.begin(), product_program("congkak"));
    env.push_back(slurm_->setting());
    return std::make_unique<Subprocess>(words, RunOptions{.dir = folder().path(), .env = env});
  }

  /// A worker's wardens and bots.
  static std::vector<int> processes_below(int pid) {
    std::vector<int> all;
    for (const int child :
         arena::children_of(pid, arena::numbered_entries(arena::proc_path(pid, "task")))) {
      all.push_back(child);
      for (const int deeper : processes_below(child)) all.push_back(deeper);
    }
    return all;
  }

  static void send(const std::vector<int>& processes, int number) {
    for (const int pid : processes) kill(pid, number);
  }

  /// Does one of the things that happen to a worker in the middle of its games. Returns false if no
  /// worker is playing.
  bool disturb(int kind, std::mt19937& random) {
    std::vector<int> candidates = workers();
    std::erase_if(candidates, [&](int pid) {
      return frozen_.contains(pid) || processes_below(pid).size() < 4;
    });
    if (candidates.empty()) return false;
    const int worker = candidates[random() % candidates.size()];
    const std::vector<int> below = processes_below(worker);
    std::vector<int> bots = below;
    std::erase_if(bots, [](int pid) { return arena::proc_text(pid, "comm") != "scripted-bot\n"; });
    switch (kind) {
      case 0: return kill(worker, SIGKILL) == 0;
      case 1:  // A machine that shuts down may take the bots first.
        send(bots, SIGKILL);
        std::this_thread::sleep_for(50ms);
        return kill(worker, random() % 2 == 0 ? SIGKILL : SIGTERM) == 0;
      case 2:  // Slurm suspends a job, for longer than a move may take.
        send({worker}, SIGSTOP);
        send(below, SIGSTOP);
        std::this_thread::sleep_for(400ms);
        send(below, SIGCONT);
        return kill(worker, SIGCONT) == 0;
      case 3: frozen_.insert(worker); return kill(worker, SIGSTOP) == 0;
      default:
        const std::string jobs = slurm_->ask({"squeue", "-h", "-t", "R", "-o", "%i"});
        if (jobs.empty()) return false;
        slurm_->ask({"scancel", jobs.substr(0, jobs.find('\n'))});
        return true;
    }
  }

  /// So that their jobs can end.
  void thaw() {
    for (const int pid : workers()) {
      if (frozen_.contains(pid)) kill(pid, SIGCONT);
    }
    frozen_.clear();
  }

  std::optional<SlurmCluster> slurm_;
  std::optional<SshServer> ssh_;
  std::set<int> frozen_;
};

TEST_F(Cluster, FiftyKillsFreezesAndCancelledJobsChangeNoGameAndNoVerdict) {
  const std::string quick = ", timeout_ms: 2000";
  folder().write("cluster.yaml",
                 "machines:\n" + machine("slurm: {tasks: 3}" + quick) +
                     machine("name: far, slurm: {tasks: 1}, " + ssh_->key() + quick) +
                     machine("name: lab1, cores: 1, " + ssh_->key() + quick) +
                     machine("name: lab2, cores: 1, " + ssh_->key() + quick));
  std::mt19937 random(1);
  int disturbances = 0;
  for (int round = 0; round < 2 || disturbances < 50; ++round) {
    ASSERT_LT(round, 20) << "the runs end before their workers can be disturbed";
    const std::string name = "run" + std::to_string(round);
    const bool is_test = round % 2 == 1;
    const auto settings = [&](const std::string& script) {
      return "rules: holes=4,seeds=3\nopenings: {random: 2}\ntime: {move_ms: 250}\nseed: " + name +
             "\n" +
             (is_test ? "sprt: {elo0: 0, elo1: 60}\n" + seeded_bots(2, script)
                      : "format: swiss\ngames: 12\n" + seeded_bots(8, script));
    };
    configure(settings(""));
    ok({"run", "cup.yaml", "--name", name + " here"});
    configure(settings("go:sleep=5"));
    const auto running =
        start_with({"run", "cup.yaml", "--name", name, "--machines", "cluster.yaml"});
    for (const int goal = disturbances + 25; disturbances < goal && running->out().empty();
         std::this_thread::sleep_for(120ms)) {
      if (disturb(disturbances % 5, random)) ++disturbances;
      if (frozen_.size() > 2) thaw();
    }
    const Finished done = running->wait();
    thaw();
    ASSERT_EQ(done.status, 0) << done.err;

    // A test also stores the games that were in play at its verdict, which depend on timing.
    const auto conclusion = [&](const std::string& of) {
      return sql("SELECT conclusion FROM tournaments WHERE name = '" + of + "'");
    };
    EXPECT_EQ(conclusion(name), conclusion(name + " here"));
    const std::string counted =
        is_test ? "number < 2 * " + std::to_string(std::stoi(conclusion(name).substr(
                                        conclusion(name).find("after ") + 6)))
                : "TRUE";
    EXPECT_EQ(games_of(name, counted), games_of(name + " here", counted));
  }
  EXPECT_EQ(sql("SELECT count(*) FROM faults"), "0");
  EXPECT_EQ(pairs_on_two_machines(), "0");
  EXPECT_THAT(sql("SELECT DISTINCT machine FROM games"), AllOf(HasSubstr("n1"), HasSubstr("lab1")));
  ok({"verify"});
  EXPECT_TRUE(slurm_->becomes_empty());
}

TEST_F(Cluster, AHostedContestRunsFromUploadToFinalAndGivesItsWorkersBack) {
  const std::string machines =
      "machines:\n" + machine("slurm: {tasks: 2}") + machine("name: lab, cores: 1, " + ssh_->key());
  const std::string stages = "stages: [{name: final, games: 4}]\n";
  prepare(machines + stages);
  listen_to(start_with({"host", "cup.yaml", "--port", "0"}));
  EXPECT_EQ(slurm_->ask({"squeue", "-h"}), "");
  upload(blue, in_python("b"));
  upload(red, in_c("r"), "bot.c");
  await_ladder(blue, 1);
  await_ladder(red, 1);
  EXPECT_THAT(challenge(blue, "Red")["transcript"].get<std::string>(),
              AllOf(HasSubstr("code=b"), Not(HasSubstr("code=r"))));

  folder().write("cup.yaml", kSettings + std::string(kHosting) + machines + stages +
                                 "deadline: " + arena::utc_text(arena::unix_now() + 1) + " UTC\n");
  EXPECT_TRUE(eventually([&] {
    return got(organiser, "GET /api/organiser")["stages"][0]["state"] == "finished";
  })) << host->err();
  EXPECT_EQ(
      sql("SELECT count(*), sum(reason = 'finished') FROM games WHERE tournament = 'cup/final'"),
      "4,4");
  EXPECT_EQ(sql("SELECT count(*) FROM games WHERE machine NOT IN ('n1', 'n2', 'lab')"), "0");
  EXPECT_THAT(got("", "GET /api/games").dump() + got(blue, "GET /api/game?id=1").dump(),
              Not(HasSubstr("machine")));

  EXPECT_TRUE(slurm_->becomes_empty());
  EXPECT_TRUE(eventually([&] { return workers().empty(); }));
  long games = 0;
  const Json overview = got(organiser, "GET /api/organiser");
  for (const Json& row : overview["machines"]) games += row["games"].get<long>();
  EXPECT_EQ(games, count_games());
  EXPECT_THAT(ok({"status", "--config", "cup.yaml"}),
              testing::ContainsRegex("lab +(resting|ready)"));
}

TEST_F(Cluster, RunSlurmKeepsItsKeysAndIgnoresMisleadingVariables) {
  configure(
      "games: 8\nconcurrency: 2\nslurm: {tasks: 2, time: '10', args: [--comment=test], folder: "
      "nodes}\nbots: [congkak-bot-random, congkak-bot-greedy]\n");
  // The first start meets an error that passes. The options are noted.
  folder().write_executable(
      "bin/srun",
      "#!/bin/sh\nmkdir failed 2>&- && { echo 'srun: error: Socket timed out' >&2; exit 1; }\necho "
      "\"$SLURM_PARTITION $*\" >asked\nexec /usr/bin/srun \"$@\"\n");
  const Finished done =
      start_with({"run", "cup.yaml", "--slurm"},
                 {"PATH=" + (folder() / "bin") + ":/usr/bin:/bin", "SLURM_PARTITION=main",
                  "SLURM_JOB_ID=9999", "SLURM_MEM_PER_NODE=99999999", "SLURM_LABELIO=1",
                  "SLURM_UNBUFFEREDIO=1", "SLURM_STDOUTMODE=none", "SLURM_NTASKS=3",
                  "SRUN_CPUS_PER_TASK=99"})
          ->wait();
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_THAT(done.err, HasSubstr("Socket timed out"));
  EXPECT_THAT(contents(folder() / "asked"),
              testing::StartsWith("main --cpus-per-task=2 --time=10 --comment=test"));
  EXPECT_EQ(sql("SELECT count(*) FROM games WHERE machine IN ('n1', 'n2')"), "8");
  EXPECT_TRUE(exists(folder() / "nodes"));
  EXPECT_TRUE(slurm_->becomes_empty());
}

// The tests' Slurm has no second cluster, so stand-ins note which one they are asked about.
TEST_F(Cluster, AJobOnAnotherClusterIsWatchedAndCancelledThere) {
  folder().write_executable("bin/srun", "#!/bin/sh\nexec sleep 600\n");
  for (const std::string tool : {"squeue", "scancel"})
    folder().write_executable("bin/" + tool, "#!/bin/sh\necho $SLURM_CLUSTERS >>" + tool + "\n");
  configure("games: 1000\nbots: [congkak-bot-random, congkak-bot-greedy]\nmachines:\n" +
            machine("name: a, slurm: {tasks: 1, args: [-M, one]}") +
            machine("name: b, slurm: {tasks: 1, args: [-Mtwo]}") +
            machine("name: c, slurm: {tasks: 1, args: [--clusters, three]}") +
            machine("name: d, slurm: {tasks: 1, args: [--clusters=four]}"));
  const auto running =
      start_with({"run", "cup.yaml"}, {"PATH=" + (folder() / "bin") + ":/usr/bin:/bin"});
  const auto has_asked_all = [&](const char* tool) {
    const std::string asked = exists(folder() / tool) ? contents(folder() / tool) : "";
    return std::ranges::all_of(
        std::array{"one\n", "two\n", "three\n", "four\n"},
        [&](const char* name) { return asked.find(name) != std::string::npos; });
  };
  EXPECT_TRUE(eventually([&] { return has_asked_all("squeue"); })) << running->err();
  running->signal(SIGINT);
  running->wait();
  EXPECT_TRUE(eventually([&] { return has_asked_all("scancel"); }));
}

TEST_F(Cluster, SaysWhyAJobWaitsAndLeavesNoJobHoweverTheArenaEnds) {
  const std::string waiting = "slurm: {tasks: 1, partition: other}";
  configure("games: 100\ntime: {move_ms: 60000}\n" + seeded_bots(2, "go:hang") + "machines:\n" +
            machine("name: near, " + waiting) +
            machine("name: far, " + waiting + ", " + ssh_->key()) + machine("slurm: {tasks: 1}") +
            machine("slurm: {tasks: 1}, " + ssh_->key()));
  for (const int number : {SIGINT, SIGKILL}) {
    const auto running =
        start_with({"run", "cup.yaml"}, {"SQUEUE_PARTITION=main", "SCANCEL_INTERACTIVE=1"});
    const auto is_warned = [&](const std::string& name) {
      return running->err().find(name +
                                 ": Slurm holds its jobs back for the reason PartitionDown") !=
             std::string::npos;
    };
    ASSERT_TRUE(eventually([&] {
      return is_warned("near") && is_warned("far") && workers().size() == 2;
    })) << running->err();
    running->signal(number);
    EXPECT_EQ(running->wait().status, 128 + number);
    EXPECT_TRUE(slurm_->becomes_empty()) << slurm_->ask({"squeue"});
    EXPECT_TRUE(eventually([&] { return workers().empty() && bots_alive() == 0; }));
  }
  EXPECT_EQ(count_games(), 0);
}

TEST_F(Cluster, TheCommandMachinesSaysWhySlurmOrSshRefuses) {
  folder().write("m.yaml", "machines:\n" + machine("name: node, slurm: {tasks: 9}, cores: 2") +
                               machine("name: lab, " + ssh_->key()) +
                               machine("name: typo, slurm: {partition: nowhere}") +
                               machine(ssh_->key("stranger")) + machine(ssh_->key("locked")) +
                               "  - {name: bare, " + ssh_->key() +
                               ", congkak: /nowhere/congkak}\n");
  const Finished done = start_with({"machines", "--config", "m.yaml", "--format", "json"})->wait();
  EXPECT_EQ(done.status, 1) << done.err;
  const auto rows = by("machine", Json::parse(done.out));
  for (const char* name : {"node", "lab"}) EXPECT_EQ(rows.at(name)["problem"], nullptr);
  EXPECT_EQ(rows.at("node")["cores"], 2);
  for (const auto& [name, words] :
       std::map<std::string, std::string>{{"typo", "nvalid partition"},
                                          {"stranger", "Host key verification failed"},
                                          {"locked", "must work without asking"},
                                          {"bare", "give its path as `congkak:`"}})
    EXPECT_THAT(rows.at(name)["problem"].dump(), HasSubstr(words));
}

}  // namespace
}  // namespace congkak::test
