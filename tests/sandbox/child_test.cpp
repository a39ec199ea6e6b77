#include <fcntl.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "arena/common/descriptor.hpp"
#include "arena/processes/tree.hpp"
#include "tests/sandbox/harness.hpp"

namespace congkak::arena {
namespace {

class ChildTest : public testing::TestWithParam<SandboxMode> {
 protected:
  /// Every process of the script has `mark_` in its command line.
  Launch shell(const std::string& script) const {
    const Program program{.command = {"/bin/sh", "-c", script, mark_}, .dir = folder_.path()};
    return sandbox_.admit(locate(program), {});
  }
  std::size_t alive() const { return test::processes_marked(mark_).size(); }
  std::size_t stopped() const {
    return static_cast<std::size_t>(std::ranges::count_if(
        test::processes_marked(mark_),
        [](int pid) { return proc_text(pid, "status").find("State:\tT") != std::string::npos; }));
  }

  /// Three shells; one is an orphan, in a session of its own where that is allowed.
  static constexpr const char* kFamily = R"(
      idle='sleep 120; :'
      sh -c "$idle" "$0" &
      if setsid true; then (setsid sh -c "$idle" "$0" &); else (sh -c "$idle" "$0" &); fi
      echo "$TMPDIR"; read line)";

  TempFolder folder_;
  std::string mark_ = folder_ / "mark";
  Sandbox sandbox_{GetParam(), false, {}};
};

INSTANTIATE_TEST_SUITE_P(Sandbox, ChildTest,
                         testing::Values(SandboxMode::automatic, SandboxMode::off),
                         [](const auto& mode) { return std::string(to_string(mode.param)); });

TEST_P(ChildTest, CarriesTheThreeStreams) {
  Child child(shell("read line; echo \"got $line\"; echo aside >&2; read more || exit 3"));
  say_to(child, "this\n");
  EXPECT_EQ(line_from(child), "got this");
  EXPECT_FALSE(has_ended(child));
  child.close_input();
  ASSERT_TRUE(eventually([&] { return has_ended(child); }));
  EXPECT_EQ(child.stop().detail, "exited with status 3");
  EXPECT_EQ(child.stop().code, 3);
  std::array<char, 16> error{};
  EXPECT_EQ(::read(child.error_fd(), error.data(), error.size()), 6);
}

TEST_P(ChildTest, TellsAStatusFromASignalFromBeingStopped) {
  const Ending exited = capture(shell("exit 9")).ending;
  EXPECT_EQ(std::pair(exited.kind, exited.code), std::pair(Kind::exited, 9));
  const Ending killed = capture(shell("kill -9 $$")).ending;
  EXPECT_EQ(std::pair(killed.kind, killed.code), std::pair(Kind::signalled, 9));
  EXPECT_EQ(capture(shell("kill -SEGV $$")).ending.detail, "killed by SIGSEGV");
  EXPECT_EQ(Child(shell("read line")).stop().kind, Kind::stopped);
}

TEST_P(ChildTest, KnowsAnExitAsSoonAsTheOutputHasClosed) {
  const Launch launch = shell("exit 4");
  for (int i = 0; i < 30; ++i) {
    Child child(launch);
    ASSERT_EQ(line_from(child), "");
    ASSERT_EQ(child.stop().detail, "exited with status 4");
  }
}

TEST_P(ChildTest, StopsAProgramThatOnlyClosedItsOutput) {
  Child child(shell("exec >&-; read line"));
  ASSERT_EQ(line_from(child), "");
  EXPECT_EQ(child.stop().kind, Kind::stopped);
}

TEST_P(ChildTest, ReportsAnExecutableThatHasGone) {
  const std::string script = folder_.write_executable("bot", "#!/bin/sh\n");
  const Launch launch = sandbox_.admit(locate({.command = {script}}), {});
  ::unlink(script.c_str());
  const Ending ending = capture(launch).ending;
  EXPECT_EQ(ending.kind, Kind::not_started);
  EXPECT_THAT(ending.detail, HasSubstr("No such file"));
}

TEST_P(ChildTest, SeesTheEndThoughAChildHoldsTheStreams) {
  Child child(shell(kFamily));
  ASSERT_TRUE(eventually([&] { return alive() == 3; }));
  say_to(child, "\n");
  ASSERT_TRUE(eventually([&] { return has_ended(child); }));
  EXPECT_EQ(child.stop().kind, Kind::exited);
  EXPECT_EQ(alive(), 0U);
}

TEST_P(ChildTest, LeavesNothingWhenTheArenaIsKilledWhileTheBotIsSuspended) {
  const Launch launch = shell(kFamily);
  const std::string note = folder_ / "scratch-path";
  const int arena = ::fork();
  if (arena == 0) {
    Child child(launch);
    folder_.write("scratch-path", line_from(child));
    child.suspend();
    ::sleep(120);
    ::_exit(0);
  }
  EXPECT_TRUE(eventually([&] { return stopped() >= 2; }));
  const std::string scratch = test::contents(note);
  EXPECT_TRUE(!launch.confinement || test::exists(scratch));
  ::kill(arena, SIGKILL);
  ::waitpid(arena, nullptr, 0);
  EXPECT_TRUE(eventually([&] { return alive() == 0; }));
  EXPECT_TRUE(eventually([&] { return !launch.confinement || !test::exists(scratch); }));
}

TEST_P(ChildTest, SuspendsAndResumesTheWholeTree) {
  Child child(shell("sh -c 'sleep 120; :' \"$0\" & echo up; read line; echo \"$line\""));
  ASSERT_EQ(line_from(child), "up");
  child.suspend();
  say_to(child, "awake\n");
  EXPECT_TRUE(eventually([&] { return stopped() >= 2; }));
  child.resume();
  EXPECT_EQ(line_from(child), "awake");
}

TEST_P(ChildTest, KeepsTheWholeTreeOnItsCores) {
  const auto cores_of = [](int pid) {
    cpu_set_t set;
    ::sched_getaffinity(pid, sizeof set, &set);
    std::vector<int> cores;
    for (unsigned core = 0; core < CPU_SETSIZE; ++core) {
      if (CPU_ISSET(core, &set)) cores.push_back(static_cast<int>(core));
    }
    return cores;
  };
  const std::vector<int> all = cores_of(0);
  Launch launch = shell("sleep 120 & echo $$; echo $!; read line");
  launch.cores = {all.front()};
  Child child(launch);
  const std::array pids{std::stoi(line_from(child)), std::stoi(line_from(child))};
  EXPECT_EQ(cores_of(pids[0]), launch.cores);
  child.pin({all.back()});
  for (const int pid : pids) EXPECT_EQ(cores_of(pid), std::vector{all.back()});
  child.pin({});
  EXPECT_EQ(cores_of(pids[1]), all);
}

TEST_P(ChildTest, InheritsNoDescriptorSignalStateOrSession) {
  const Descriptor leaky(::open("/dev/null", O_RDONLY));
  const auto before = std::signal(SIGPIPE, SIG_IGN);
  Child child(shell("echo $$; read line"));
  std::signal(SIGPIPE, before);
  const int pid = std::stoi(line_from(child));
  EXPECT_THAT(numbered_entries(proc_path(pid, "fd")), testing::ElementsAre(0, 1, 2));
  const std::string status = proc_text(pid, "status");
  EXPECT_THAT(status, HasSubstr("SigBlk:\t0000000000000000\n"));
  EXPECT_THAT(status, testing::ContainsRegex("SigIgn:\t0000000..0000000\n"));
  EXPECT_EQ(::getsid(pid), pid);
}

TEST_P(ChildTest, CostsTheStatedDescriptorsAndFailsWithoutThem) {
  const Launch launch = shell("read line");
  const auto open_now = [] { return std::ssize(numbered_entries("/proc/self/fd")); };
  const auto before = open_now();
  {
    const Child child(launch);
    EXPECT_EQ(open_now(), before + kDescriptorsPerChild);
  }
#ifdef CONGKAK_SANITIZED
  return;  // UBSan needs descriptors of its own, so the rest is for the plain build
#endif
  rlimit usual{};
  ::getrlimit(RLIMIT_NOFILE, &usual);
  std::vector<bool> started;
  for (const int spare : {kDescriptorsPerChild, kDescriptorsPerChild + kDescriptorsToStartChild}) {
    const rlimit low{static_cast<rlim_t>(before - 1 + spare), usual.rlim_max};  // Less the listing.
    ::setrlimit(RLIMIT_NOFILE, &low);
    try {
      started.push_back(Child(launch).stop().kind == Kind::stopped);
    } catch (const Failure&) {
      started.push_back(false);
    }
    ::setrlimit(RLIMIT_NOFILE, &usual);
  }
  EXPECT_FALSE(started.front());
  EXPECT_TRUE(started.back());
  EXPECT_EQ(open_now(), before);
}

TEST_P(ChildTest, StartsFromManyThreadsAndOutlivesThem) {
  const Launch launch = shell("read line; echo \"$line\"");
  std::vector<std::unique_ptr<Child>> children(32);
  {
    std::vector<std::jthread> threads;
    threads.reserve(children.size());
    for (auto& child : children)
      threads.emplace_back([&] { child = std::make_unique<Child>(launch); });
  }
  for (const auto& child : children) {
    say_to(*child, "here\n");
    EXPECT_EQ(line_from(*child), "here");
  }
}

TEST_P(ChildTest, AKilledWardenIsTheArenasFailure) {
  Launch launch = shell("echo $PPID; read line");
  // Nobody is left to remove the scratch folder.
  if (launch.confinement) launch.confinement->scratch_parent = folder_.path();
  Child child(launch);
  ::kill(std::stoi(line_from(child)), SIGKILL);
  EXPECT_THROW(child.stop(), Failure);
  EXPECT_TRUE(eventually([&] { return alive() == 0; }));
}

}  // namespace
}  // namespace congkak::arena
