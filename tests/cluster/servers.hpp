#pragma once

// A real Slurm and a real sshd, on loopback, each in a folder of the test's own.

#include <arpa/inet.h>
#include <unistd.h>

#include <filesystem>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "arena/common/descriptor.hpp"
#include "tests/support/arena.hpp"

/// Their daemons need root. Where CI has that, their tests may not be skipped.
#define REQUIRE_SERVERS()                                                                     \
  if (!exists("/usr/sbin/slurmctld") || !exists("/usr/sbin/sshd") || geteuid() != 0) {        \
    ASSERT_EQ(std::getenv("CONGKAK_NEED_CLUSTER"), nullptr) << "Slurm and sshd are required"; \
    GTEST_SKIP() << "needs root, and `./dev install cluster`";                                \
  }

namespace congkak::test {

/// Three that are free, and differ.
inline std::array<int, 3> free_ports() {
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

/// Two nodes of two cores each. The partition `other` is down.
class SlurmCluster {
 public:
  SlurmCluster() {
    write_settings();
    run({"/usr/sbin/mungekey", "--create", "--keyfile", home_ / "munge.key"});
    start_daemon({"/usr/sbin/munged", "--foreground", "--force", "--key-file", home_ / "munge.key",
                  "--socket", home_ / "munge.sock", "--pid-file", home_ / "munge.pid", "--log-file",
                  home_ / "munge.log", "--seed-file", home_ / "munge.seed"});
    EXPECT_TRUE(eventually([&] { return exists(home_ / "munge.sock"); }));
    start_daemon({"/usr/sbin/slurmctld", "-D"});
    for (const char* node : {"n1", "n2"}) start_daemon({"/usr/sbin/slurmd", "-D", "-N", node});
    EXPECT_TRUE(eventually([&] {
      return ask({"sinfo", "-h", "-p", "main", "-o", "%D %t"}) == "2 idle\n";
    })) << daemons_[1]->err()
        << daemons_[2]->err();
  }
  ~SlurmCluster() {
    ask({"scancel", "--user=root"});
    becomes_empty();
  }
  SlurmCluster(const SlurmCluster&) = delete;
  SlurmCluster& operator=(const SlurmCluster&) = delete;

  /// What Slurm's commands need in their environment.
  std::string setting() const { return "SLURM_CONF=" + (home_ / "slurm.conf"); }
  std::string ask(const std::vector<std::string>& command) const {
    return run(command, {.env = {setting()}}).out;
  }
  bool becomes_empty() const {
    return eventually([&] { return ask({"squeue", "-h"}).empty(); });
  }

 private:
  void start_daemon(const std::vector<std::string>& command) {
    daemons_.push_back(
        std::make_unique<Subprocess>(command, RunOptions{.dir = home_.path(), .env = {setting()}}));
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
NodeName=n1 NodeHostname={0} NodeAddr=127.0.0.1 Port={3} CPUs=2
NodeName=n2 NodeHostname={0} NodeAddr=127.0.0.1 Port={4} CPUs=2
PartitionName=main Nodes=n1,n2 Default=YES State=UP
PartitionName=other Nodes=n1 State=DOWN
)",
                                          host, home_.path(), ports[0], ports[1], ports[2]));
  }

  TempFolder home_;
  std::vector<std::unique_ptr<Subprocess>> daemons_;
};

/// It has a banner, and its shell prints a greeting without a newline. Of its three names, `lab`
/// signs in by a key, `stranger` has an unknown host key, and `locked` would ask for a password.
class SshServer {
 public:
  /// Commands there get this NAME=VALUE.
  explicit SshServer(const std::string& setting = "UNUSED=1") {
    const int port = free_ports()[0];
    for (const char* key : {"host", "user"})
      run({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", home_ / key});
    home_.write("known", "lab " + contents(home_ / "host.pub"));
    home_.write("banner", "For students of this department only.\n");
    home_.write("sshd.conf", fmt::format(R"(ListenAddress 127.0.0.1:{1}
HostKey {0}/host
AuthorizedKeysFile {0}/user.pub
PidFile none
StrictModes no
UsePAM no
Banner {0}/banner
SetEnv {2}
ForceCommand printf 'Good morning!\n42\nNo mail.'; eval "$SSH_ORIGINAL_COMMAND"
)",
                                         home_.path(), port, setting));
    home_.write("ssh.conf", fmt::format(R"(Host stranger
  UserKnownHostsFile /dev/null
Host locked
  PubkeyAuthentication no
Host *
  HostName 127.0.0.1
  Port {1}
  HostKeyAlias lab
  UserKnownHostsFile {0}/known
  IdentityFile {0}/user
  IdentitiesOnly yes
  KexAlgorithms curve25519-sha256
  RequestTTY force
)",
                                        home_.path(), port));
    std::filesystem::create_directory("/run/sshd");
    daemon_.emplace(
        std::vector<std::string>{"/usr/sbin/sshd", "-D", "-e", "-f", home_ / "sshd.conf"});
    EXPECT_TRUE(eventually([&] { return daemon_->err().find("listening") != std::string::npos; }))
        << daemon_->err();
  }

  /// The key `ssh` of an item of `machines:`.
  std::string key(const std::string& host = "lab") const {
    return fmt::format("ssh: [-F, '{}', {}]", home_ / "ssh.conf", host);
  }

 private:
  TempFolder home_;
  std::optional<Subprocess> daemon_;
};

}  // namespace congkak::test
