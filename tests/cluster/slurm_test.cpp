// A real Slurm of two nodes, on loopback, in a folder of the test's own.

#include <arpa/inet.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "arena/common/descriptor.hpp"
#include "tests/support/arena.hpp"

namespace congkak::test {
namespace {

using testing::HasSubstr;

/// Three that are free, and differ.
std::array<int, 3> free_ports() {
  std::array<arena::Descriptor, 3> sockets;
  std::array<int, 3> ports{};
  for (std::size_t i = 0; i < ports.size(); ++i) {
    sockets[i] = arena::Descriptor(socket(AF_INET, SOCK_STREAM, 0));
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* general = reinterpret_cast<sockaddr*>(&address);
    if (sockets[i] && bind(sockets[i].get(), general, size) == 0)
      getsockname(sockets[i].get(), general, &size);
    ports[i] = ntohs(address.sin_port);
  }
  return ports;
}

class Slurm : public testing::Test {
 protected:
  void SetUp() override {
    if (!exists("/usr/sbin/slurmctld") || !exists("/usr/sbin/munged") || geteuid() != 0) {
      ASSERT_EQ(std::getenv("CONGKAK_NEED_SLURM"), nullptr) << "Slurm is required here";
      GTEST_SKIP() << "needs root, and the packages slurm-wlm and munge";
    }
    write_settings();
    ASSERT_EQ(run({"/usr/sbin/mungekey", "--create", "--keyfile", home_ / "munge.key"}).status, 0);
    start_daemon({"/usr/sbin/munged", "--foreground", "--force", "--key-file", home_ / "munge.key",
                  "--socket", home_ / "munge.sock", "--pid-file", home_ / "munge.pid", "--log-file",
                  home_ / "munge.log", "--seed-file", home_ / "munge.seed"});
    ASSERT_TRUE(eventually([&] { return exists(home_ / "munge.sock"); }));
    start_daemon({"/usr/sbin/slurmctld", "-D"});
    for (const char* node : {"n1", "n2"}) start_daemon({"/usr/sbin/slurmd", "-D", "-N", node});
    ASSERT_TRUE(eventually([&] { return slurm({"sinfo", "-h", "-o", "%D %t"}) == "2 idle\n"; }))
        << daemons_[1]->err() << daemons_[2]->err();
  }

  void TearDown() override {
    if (daemons_.size() < 3) return;
    slurm({"scancel", "--partition=main"});
    eventually([&] { return slurm({"squeue", "-h"}).empty(); });
  }

  std::string slurm(const std::vector<std::string>& command) const {
    return run(command, options()).out;
  }

  std::unique_ptr<Subprocess> start_run(const std::vector<std::string>& env = {}) const {
    RunOptions with = options();
    with.env.insert(with.env.end(), env.begin(), env.end());
    return std::make_unique<Subprocess>(
        std::vector<std::string>{product_program("congkak"), "run", "cup.yaml", "--slurm"}, with);
  }

  /// Puts a script in front of one of Slurm's commands, and returns the setting of PATH for it.
  std::string wrap(const std::string& tool, const std::string& script) const {
    arena_.folder().write_executable("wrappers/" + tool,
                                     "#!/bin/sh\nreal=/usr/bin/" + tool + "\n" + script);
    return "PATH=" + (arena_.folder() / "wrappers") + ":/usr/bin:/bin";
  }

  /// A bot's games take a while, so that there is a middle of the run to kill a task in.
  void configure(const std::string& settings) const {
    arena_.configure(
        settings + "\nrules: holes=4,seeds=3\ntime: {move_ms: 60000}\nbots:\n  - submitted: all\n" +
        arena_.scripted_entry("slow", "end:sleep=40"));
  }

  void submit_bot() const {
    arena_.ok({"submit", product_program("congkak-bot-random"), "--name", "entry"});
  }

  /// Waits until the first task has stored games.
  bool first_task_is_playing() const {
    const std::string file = arena_.database() + "-slurm/cup/shard-1.progress";
    return eventually(
        [&] { return exists(file) && std::strtol(contents(file).c_str(), nullptr, 10) > 0; });
  }

  Arena arena_;

 private:
  RunOptions options() const {
    return {.dir = arena_.folder().path(), .env = {"SLURM_CONF=" + (home_ / "slurm.conf")}};
  }
  void start_daemon(const std::vector<std::string>& command) {
    daemons_.push_back(std::make_unique<Subprocess>(command, options()));
  }

  void write_settings() const {
    std::string host = run({"hostname", "-s"}).out;
    host.pop_back();
    const auto ports = free_ports();
    std::filesystem::create_directory(home_ / "state");

    home_.write("slurm.conf", fmt::format(R"(ClusterName=arena
SlurmctldHost={0}(127.0.0.1)
SlurmctldPort={2}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket={1}/munge.sock
StateSaveLocation={1}/state
SlurmdSpoolDir={1}/spool-%n
SlurmctldPidFile={1}/ctld.pid
SlurmdPidFile={1}/%n.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
ReturnToService=2
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=n1 NodeHostname={0} NodeAddr=127.0.0.1 Port={3} CPUs=1
NodeName=n2 NodeHostname={0} NodeAddr=127.0.0.1 Port={4} CPUs=1
PartitionName=main Nodes=n1,n2 Default=YES State=UP
PartitionName=other Nodes=n1 State=DOWN
)",
                                          host, home_.path(), ports[0], ports[1], ports[2]));
  }

  TempFolder home_;
  std::vector<std::unique_ptr<Subprocess>> daemons_;
};

/// Settings that a user of Slurm may well have.
const std::vector<std::string> kMisleading{"SQUEUE_PARTITION=other", "SQUEUE_STATES=all",
                                           "SCANCEL_INTERACTIVE=1", "SBATCH_WAIT=1"};

TEST_F(Slurm, PlaysTheGamesOfALocalRunThoughATaskIsKilled) {
  submit_bot();
  configure("games: 360\nslurm: {tasks: 3, partition: main, time: '10', args: [--comment=test]}");
  const auto running = start_run();
  ASSERT_TRUE(first_task_is_playing()) << running->err();
  const auto tasks = processes_marked("--shard 1/3 --db " + arena_.database());
  ASSERT_FALSE(tasks.empty());
  kill(tasks.front(), SIGKILL);
  const Finished done = running->wait();
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_THAT(done.err, HasSubstr("with 3 tasks for 360 games"));
  EXPECT_THAT(done.err, HasSubstr("with 1 task for "));
  EXPECT_FALSE(exists(arena_.database() + "-slurm"));
  arena_.ok({"verify"});

  configure("name: local\nconcurrency: 8\ngames: 360\nseed: x\n");
  std::string local = contents(arena_.folder() / "cup.yaml");
  local.replace(local.find("seed: x"), 7, "seed: " + arena_.sql("SELECT seed FROM tournament"));
  ASSERT_EQ(arena_.run(local).status, 0);
  const auto games = [&](const std::string& name) {
    return arena_.sql("SELECT number, reason, moves FROM games WHERE tournament = '" + name +
                      "' ORDER BY 1");
  };
  EXPECT_TRUE(games("cup") == games("local"));
}

TEST_F(Slurm, CtrlCCancelsTheJobsAndKeepsTheirGamesAlsoAfterAKill) {
  submit_bot();
  configure("games: 20000\nslurm: {tasks: 4}");
  const auto killed = start_run();
  ASSERT_TRUE(first_task_is_playing()) << killed->err();
  killed->signal(SIGKILL);
  killed->wait();

  const auto running = start_run(kMisleading);
  ASSERT_TRUE(
      eventually([&] { return running->err().find("submitted Slurm job") != std::string::npos; }));
  const long kept = arena_.count_games();
  EXPECT_GT(kept, 0);
  ASSERT_TRUE(first_task_is_playing()) << running->err();
  running->signal(SIGINT);
  EXPECT_EQ(running->wait().status, 130);
  EXPECT_EQ(slurm({"squeue", "-h"}), "");
  EXPECT_GT(arena_.count_games(), kept);
  EXPECT_EQ(arena_.sql("SELECT count(*) FROM faults"), "0");
}

TEST_F(Slurm, SaysWhySbatchRefusesOrTheTasksFail) {
  submit_bot();
  configure("games: 2\nslurm: {partition: nowhere}");
  const Finished refused = start_run()->wait();
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.err, HasSubstr("invalid partition"));

  arena_.folder().write("blocked", "a file where the tasks want a folder");
  configure("games: 2\ntranscripts: blocked/said");
  const Finished failed = start_run()->wait();
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.err, HasSubstr("3 times in a row without playing a game"));
  EXPECT_THAT(failed.err, HasSubstr("blocked/said"));
}

TEST_F(Slurm, PlaysOnBothNodesInAFolderOfItsOwnWhateverTheUsersSettings) {
  submit_bot();
  configure("games: 100\nslurm: {tasks: 2, folder: shared}");
  const auto running = start_run(kMisleading);
  ASSERT_TRUE(eventually([&] {
    return slurm({"squeue", "-h", "-t", "R", "-S", "N", "-o", "%N"}) == "n1\nn2\n";
  })) << running->err();
  EXPECT_FALSE(exists(arena_.database() + "-slurm"));
  EXPECT_EQ(arena_.shell("ls shared/*/shard-1.db shared/*/submissions/*/*").status, 0);
  EXPECT_EQ(arena_.shell("stat -c %a shared/* shared/*/shard-1.db").out, "700\n600\n");
  const Finished done = running->wait();
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_EQ(done.err.find("submitted Slurm job"), done.err.rfind("submitted Slurm job"));
  EXPECT_EQ(arena_.sql("SELECT count(*), sum(reason = 'finished') FROM games"), "100,100");
}

TEST_F(Slurm, SaysWhyAJobWaits) {
  submit_bot();
  configure("games: 2\nslurm: {partition: other}");
  const auto running = start_run();
  EXPECT_TRUE(eventually([&] { return running->err().find("PartitionDown") != std::string::npos; }))
      << running->err();
  running->signal(SIGINT);
  EXPECT_EQ(running->wait().status, 130);
}

TEST_F(Slurm, OutlastsAPassingErrorAndAsksTheClusterThatTookTheJob) {
  submit_bot();
  configure("games: 4");
  wrap("sbatch",
       "if mkdir failed 2>&-; then echo 'Socket timed out' >&2; exit 1; fi\necho \"$($real "
       "\"$@\");far\"");
  // A second cluster would need an accounting database, so the option is only noted.
  const std::string path =
      wrap("squeue",
           "for word; do shift; case $word in --clusters=*) echo $word >asked; echo CLUSTER: far;; "
           "*) set -- \"$@\" \"$word\";; esac; done\nexec $real \"$@\"");
  const Finished done = start_run({path})->wait();
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_EQ(arena_.count_games(), 4);
  EXPECT_EQ(contents(arena_.folder() / "asked"), "--clusters=far\n");
}

}  // namespace
}  // namespace congkak::test
