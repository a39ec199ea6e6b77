#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/inotify.h>

#include <cstdlib>

#include "arena/common/descriptor.hpp"
#include "arena/common/files.hpp"
#include "tests/sandbox/harness.hpp"
#include "tests/sandbox/listener.hpp"

namespace congkak::arena {
namespace {

using testing::StartsWith;

/// Runs on this kernel, and as on the first that had Landlock.
class GuardTest : public ConfinedTest, public testing::WithParamInterface<bool> {
 protected:
  static Kernel kernel() { return GetParam() ? Kernel{1, true} : this_kernel(); }

  std::string attempt(const Sandbox& sandbox, const std::string& act, const std::string& target) {
    Program program{.command = {test::test_program("intruder"), act},
                    .dir = folder_.path(),
                    .env = {{"TARGET", target}},
                    .grants = grants_};
    const TempFolder instead_of_scratch;
    if (&sandbox == &open_) program.env["TMPDIR"] = instead_of_scratch.path();
    const Child child(sandbox.admit(locate(program), {}));
    return line_from(child);
  }

  /// For an act that the machine itself may forbid.
  void expect_denied(const std::string& act, const std::string& target = "") {
    EXPECT_THAT(attempt(confined_, act, target), StartsWith("denied")) << act;
  }

  /// The act succeeds without the sandbox, so it is the sandbox that stops it.
  void expect_guarded(const std::string& act, const std::string& target = "") {
    expect_denied(act, target);
    EXPECT_EQ(attempt(open_, act, target), "done") << act;
  }

  Captured run_shell(const std::string& script) {
    const Program program{.command = {"sh", "-c", script}, .dir = folder_.path()};
    return capture(confined_.admit(locate(program), {}));
  }

  Words grants_;
  Sandbox confined_{SandboxMode::automatic, false, {}, kernel()};
  Sandbox open_{SandboxMode::off, false, {}};
};

INSTANTIATE_TEST_SUITE_P(Landlock, GuardTest, testing::Bool(),
                         [](const auto& oldest) { return oldest.param ? "oldest" : "current"; });

TEST_P(GuardTest, OtherFilesCannotBeRead) {
  const std::string file = folder_.write("other/bot.py", "a plan");
  for (const char* act : {"read", "read-by-link", "hard-link", "watch"}) expect_guarded(act, file);
  expect_guarded("read", folder_ / "other");
  expect_guarded("read", folder_.path());
}

TEST_P(GuardTest, AGrantedFileCanBeReadButNotChanged) {
  grants_ = {folder_ / "book"};
  for (const char* act :
       {"append", "create", "truncate", "truncate-on-open", "truncate-without-access", "remove",
        "rename", "hard-link", "chmod", "fchmod", "chown", "touch"}) {
    expect_guarded(act, folder_.write("book/lines", "1+3"));
  }
  const std::string file = folder_.write("book/lines", "1+3");
  for (const char* act : {"xattr", "file-flags", "lease"}) expect_denied(act, file);
  EXPECT_EQ(attempt(confined_, "read", file), "done");
}

TEST_P(GuardTest, NoSocketIsReached) {
  expect_guarded("tcp", test::Listener(SOCK_STREAM).address());
  expect_guarded("udp", test::Listener(SOCK_DGRAM).address());
  const test::Listener local(folder_ / "socket");
  for (const char* act : {"unix", "unix-by-pair"}) expect_guarded(act, local.address());
}

TEST_P(GuardTest, NoOtherProcessIsSignalledOrInspected) {
  const Child other(open_.admit(locate({.command = {"sh", "-c", "echo $$; read line"}}), {}));
  const std::string pid = line_from(other);
  for (const char* act :
       {"signal", "signal-thread", "signal-by-queue", "signal-by-owner", "signal-warden",
        "read-command", "read-environment", "read-descriptor", "limit", "renice", "pin"}) {
    expect_guarded(act, pid);
  }
  expect_denied("trace", pid);
}

TEST_P(GuardTest, OneBotCannotReachAnother) {
  const Program program{.command = {"sh", "-c", "cd; echo x >note; echo $$; pwd; read line"}};
  const Child other(confined_.admit(locate(program), {}));
  const std::string pid = line_from(other);
  const std::string scratch = line_from(other);
  for (const char* act : {"signal", "read-command", "read-descriptor"}) expect_guarded(act, pid);
  expect_guarded("read", scratch + "/note");
}

TEST_P(GuardTest, NothingIsTypedIntoATerminal) {
  const Descriptor terminal(::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
  if (!terminal || ::unlockpt(terminal.get()) != 0) SKIP_FOR_LACK_OF("pseudo-terminals");
  grants_ = {::ptsname(terminal.get())};
  // ENOSYS is the filter's answer; the kernel's own would be EPERM or EIO.
  EXPECT_EQ(attempt(confined_, "type", grants_.front()), "denied: errno " + std::to_string(ENOSYS));
}

TEST_P(GuardTest, NothingGetsOutOfTheWardensSight) {
  for (const char* act : {"new-session", "new-group", "hide", "memfd"}) expect_guarded(act);
  for (const char* act : {"new-namespace", "dev-shm", "system-v", "io-uring"}) expect_denied(act);
}

TEST_P(GuardTest, AFrozenBotCannotWakeItselfOrLeaveItsCores) {
  const Sandbox frozen(SandboxMode::strict, true, {}, kernel());
  for (const char* act : {"wake-by-signal", "wake-by-wide-signal", "wake-by-thread-signal",
                          "wake-by-timer", "wake-by-child", "wake-by-parent"}) {
    EXPECT_THAT(attempt(frozen, act, ""), StartsWith("denied")) << act;
    EXPECT_EQ(attempt(open_, act, ""), "done") << act;
  }
  // .NET sets each thread's cores, and ends if that fails.
  EXPECT_EQ(attempt(frozen, "set-cores", ""), "done");
  cpu_set_t allowed;
  ASSERT_EQ(::sched_getaffinity(0, sizeof allowed, &allowed), 0);
  if (CPU_COUNT(&allowed) < 2) SKIP_FOR_LACK_OF("a second core");
  EXPECT_THAT(attempt(frozen, "move-cores", ""), StartsWith("denied"));
  EXPECT_EQ(attempt(confined_, "move-cores", ""), "done");
}

TEST_P(GuardTest, AProgramBehindAScriptFindsItsOwnStackAndNoOthers) {
  const std::string intruder = test::test_program("intruder");
  const auto behind_script = [&](const std::string& act, const std::string& target) {
    folder_.write("run.sh", "\"$1\" " + act + "\ntrue\n");
    const Program program{
        .command = {"sh", "run.sh", intruder}, .dir = folder_.path(), .env = {{"TARGET", target}}};
    return line_from(Child(confined_.admit(locate(program), {})));
  };
  EXPECT_EQ(behind_script("find-stack", ""), "done");
  EXPECT_THAT(behind_script("read-as-glibc", "/proc/" + std::to_string(::getpid()) + "/maps"),
              StartsWith("denied"));
  EXPECT_THAT(behind_script("read-as-glibc", folder_.write("other/plan", "hush")),
              StartsWith("denied"));
}

TEST_P(GuardTest, AMoveBetweenFoldersWorksOrIsExplained) {
  const Captured run = run_shell("cd; mkdir a b; : >a/x; ln a/x b/x");
  if (kernel().landlock_abi > 1) {
    EXPECT_EQ(run.ending.detail, "exited with status 0");
  } else {
    EXPECT_THAT(hint_for(run.output), HasSubstr("Linux 5.19"));
  }
}

TEST_P(GuardTest, TheArenasEnvironmentIsNotPassedOn) {
  ::setenv("CONGKAK_TEST_TOKEN", "hush", 1);
  const Program program{.command = {"env"}, .env = {{"MODEL", "small"}, {"LANG", "C"}}};
  const std::string inside = capture(confined_.admit(locate(program), {})).output;
  EXPECT_THAT(inside, Not(HasSubstr("hush")));
  EXPECT_THAT(inside, HasSubstr("MODEL=small\n"));
  EXPECT_THAT(inside, Not(HasSubstr("LANG=C.UTF-8")));
  const Program one{.command = {"printenv", "CONGKAK_TEST_TOKEN"}};
  EXPECT_EQ(capture(open_.admit(locate(one), {})).output, "hush\n");
  ::unsetenv("CONGKAK_TEST_TOKEN");
}

TEST_P(GuardTest, TheScratchFolderIsWritableAndGoesAway) {
  const std::string kept = folder_.write("kept/file", "still here");
  const Captured run = run_shell(
      "set -e; cd; mkdir a; echo one >a/x; echo two >a/x; mv a/x a/y; cat a/y >/dev/null; "
      "ln -s '" +
      folder_ / "kept" + "' link; printf %s \"$TMPDIR\"");
  EXPECT_EQ(run.ending.detail, "exited with status 0");
  EXPECT_THAT(run.output, StartsWith("/"));
  EXPECT_FALSE(test::exists(run.output));
  EXPECT_EQ(test::contents(kept), "still here");
}

class LimitTest : public ConfinedTest {
 protected:
  static Launch greedy(const std::string& act, SandboxMode mode = SandboxMode::strict) {
    const Program program{.command = {test::test_program("intruder"), act}};
    return Sandbox(mode, false, {})
        .admit(locate(program), {.memory_mb = 64, .processes = 16, .scratch_mb = 4});
  }

  Ending ending_of(Launch launch) const {
    if (launch.confinement) launch.confinement->scratch_parent = folder_.path();
    Child child(launch);
    eventually([&] { return has_ended(child); });
    Ending ending = child.stop();
    EXPECT_TRUE(fs::is_empty(folder_.path())) << "the scratch folder is left";
    return ending;
  }
};

TEST_F(LimitTest, MemoryCountsHoweverItIsHeld) {
  for (const char* act : {"memory", "memory-in-children", "memory-shared", "memory-unmapped",
                          "memory-in-sockets", "memory-without-main-thread"}) {
    EXPECT_EQ(ending_of(greedy(act)).detail, "went over its limit of 64 MiB of memory") << act;
  }
}

TEST_F(LimitTest, ProcessesThreadsAndOrphansCount) {
  for (const char* act : {"processes", "processes-orphaned", "processes-as-threads"}) {
    EXPECT_EQ(ending_of(greedy(act)).kind, Kind::processes) << act;
  }
}

TEST_F(LimitTest, ScratchCountsHoweverItIsHeld) {
  for (const char* act :
       {"scratch", "scratch-in-pieces", "scratch-in-empty-files", "scratch-deleted",
        "scratch-deleted-and-mapped", "scratch-unlistable", "scratch-deep"}) {
    EXPECT_EQ(ending_of(greedy(act)).kind, Kind::scratch) << act;
  }
}

TEST_F(LimitTest, MemoryAndProcessesAreCappedWithTheSandboxOffToo) {
  EXPECT_EQ(ending_of(greedy("memory", SandboxMode::off)).kind, Kind::memory);
  EXPECT_EQ(ending_of(greedy("memory-shared", SandboxMode::off)).kind, Kind::memory);
  EXPECT_EQ(ending_of(greedy("processes", SandboxMode::off)).kind, Kind::processes);
}

/// Or the bot's end. The warden opens the bot's `status` once in each measurement, so when it does
/// so for the second time, the first measurement has found nothing.
void await_a_whole_measurement(const Child& child) {
  const Descriptor watch(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
  const std::string status = "/proc/" + std::to_string(child.pid()) + "/status";
  ASSERT_GE(::inotify_add_watch(watch.get(), status.c_str(), IN_OPEN), 0);
  int measurements = 0;
  EXPECT_TRUE(test::eventually([&] {
    pollfd ended{.fd = child.ended_fd(), .events = POLLIN};
    if (::poll(&ended, 1, 0) > 0) return true;
    // The warden measures only a bot that has run, so give it something to read.
    std::string bytes(16'384, '\n');
    EXPECT_TRUE(::write(child.input_fd(), bytes.data(), bytes.size()) > 0 || errno == EAGAIN);
    return ::read(watch.get(), bytes.data(), bytes.size()) > 0 && ++measurements == 2;
  }));
}

TEST_F(LimitTest, SharedPagesReservationsAndFreedFilesAreNotHeldAgainstABot) {
  for (const char* act : {"modest-forks", "modest-reservation", "modest-scratch"}) {
    Child child(greedy(act));
    EXPECT_EQ(line_from(child), "done") << act;
    await_a_whole_measurement(child);
    EXPECT_EQ(child.stop().kind, Kind::stopped) << act;
  }
}

TEST(OrdinaryUserTest, HasTheSameGuardsAndLimits) {
  if (::geteuid() != 0) GTEST_SKIP() << "the other tests have run without root already";
  // Copies, since the build folder may be closed to that user.
  const TempFolder folder;
  fs::permissions(folder.path(), fs::perms{0755});
  for (const char* name : {"sandbox_tests", "congkak-warden", "intruder"}) {
    fs::copy_file(test::test_program(name), folder / name);
    fs::permissions(folder / name, fs::perms{0755});
  }
  const test::Finished run = test::run(
      {"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", folder / "sandbox_tests",
       "--gtest_filter=*GuardTest*/current:LimitTest*:*ChildTest*/auto"},
      {.dir = folder.path(), .env = {"TMPDIR=/tmp", "HOME=/nonexistent", "PATH=/usr/bin:/bin"}});
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_THAT(run.out, HasSubstr("LimitTest.ScratchCountsHoweverItIsHeld"));
}

}  // namespace
}  // namespace congkak::arena
