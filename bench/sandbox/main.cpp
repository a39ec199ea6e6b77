// What the sandbox costs, and how far a bot gets past a limit. With an argument, it is that bot.

#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <deque>
#include <list>

#include <fmt/format.h>

#include "arena/common/files.hpp"
#include "arena/processes/capture.hpp"
#include "arena/processes/sandbox/sandbox.hpp"
#include "arena/processes/tree.hpp"

namespace congkak::arena {
namespace {

using Seconds = std::chrono::duration<double>;

/// Takes a mebibyte or a process at a time, up to a bound, and prints how many it has.
int be_greedy(const std::string& resource) {
  std::deque<std::string> held;
  const std::string mebibyte(1 << 20, 'x');
  for (int taken = 1; taken <= 1024; ++taken) {
    if (resource == "memory") held.push_back(mebibyte);
    if (resource == "scratch")
      write_file(fs::temp_directory_path() / std::to_string(taken), mebibyte);
    if (resource == "processes" && ::fork() == 0) break;
    fmt::print("{}\n", taken);
    std::fflush(stdout);
  }
  ::sleep(10);
  return 0;
}

int be_echo() {
  for (char byte = 0; ::read(0, &byte, 1) == 1 && ::write(1, &byte, 1) == 1;) continue;
  return 0;
}

Launch launch_of(SandboxMode mode, const std::string& role, const Limits& limits = {}) {
  const Program program{.command = {fs::read_symlink("/proc/self/exe"), role}};
  return Sandbox(mode, true, {}).admit(locate(program), limits);
}

/// The median of many runs, in microseconds.
template <typename Action>
double median_time(int runs, const Action& action) {
  std::vector<double> times(static_cast<std::size_t>(runs));
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    action();
    time = Seconds(std::chrono::steady_clock::now() - start).count() * 1e6;
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

void measure_start() {
  const LocatedProgram nothing = locate({.command = {"true"}});
  const double bare = median_time(300, [&] {
    std::string name = nothing.executable;
    const std::array<char*, 2> words{name.data()};
    pid_t pid = 0;
    ::posix_spawn(&pid, words[0], nullptr, nullptr, words.data(), &words[1]);
    ::waitpid(pid, nullptr, 0);
  });
  const Launch launch = Sandbox(SandboxMode::automatic, true, {}).admit(nothing, {});
  const double confined = median_time(300, [&] { run_to_end(launch, std::chrono::seconds(10)); });
  fmt::print("Start and end `true`: {:.0f} us confined, {:.0f} us by posix_spawn ({:.1f} times)\n",
             confined, bare, confined / bare);
}

double round_trip(SandboxMode mode) {
  Launch launch = launch_of(mode, "echo");
  launch.cores = {::sched_getcpu()};
  const Child child(launch);
  ::fcntl(child.output_fd(), F_SETFL, 0);
  cpu_set_t before;
  ::sched_getaffinity(0, sizeof before, &before);
  set_cores(0, launch.cores, 0);
  const double time = median_time(100'000, [&] {
    char byte = 0;
    if (::write(child.input_fd(), &byte, 1) + ::read(child.output_fd(), &byte, 1) != 2)
      std::abort();
  });
  ::sched_setaffinity(0, sizeof before, &before);
  return time;
}

void measure_wardens() {
  rlimit files{};
  ::getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &files);
  const Launch launch = launch_of(SandboxMode::automatic, "echo");
  std::list<Child> bots;
  while (bots.size() < 256) bots.emplace_back(launch);
  const auto cpu_seconds = [wardens = children_of(::getpid(), {::getpid()})] {
    double total = 0;
    for (const int warden : wardens) total += std::stod(proc_text(warden, "schedstat")) / 1e9;
    return total;
  };
  ::sleep(1);
  for (const bool asked : {false, true}) {
    const double before = cpu_seconds();
    for (int tenth = 0; tenth < 20; ++tenth) {
      for (const Child& bot : bots) {
        if (asked && ::write(bot.input_fd(), "x", 1) != 1) std::abort();
      }
      ::usleep(100'000);
    }
    fmt::print("Wardens of 256 bots that {}: {:.1f}% of a core\n",
               asked ? "answer ten times a second" : "wait", (cpu_seconds() - before) / 2 * 100);
  }
}

void measure_overshoot(const std::string& resource) {
  constexpr int kLimit = 128;
  const Launch launch = launch_of(SandboxMode::automatic, resource,
                                  {.memory_mb = kLimit, .processes = kLimit, .scratch_mb = kLimit});
  int worst = 0;
  for (int run = 0; run < 10; ++run) {
    const std::string counts = run_to_end(launch, std::chrono::seconds(20)).output;
    worst = std::max(worst, std::stoi(counts.substr(counts.rfind('\n', counts.size() - 2) + 1)));
  }
  fmt::print("Past a limit of {} ({}), worst of 10: {}\n", kLimit, resource, worst - kLimit);
}

}  // namespace
}  // namespace congkak::arena

int main(int argc, char** argv) try {
  using namespace congkak::arena;
  if (argc > 1) return std::string(argv[1]) == "echo" ? be_echo() : be_greedy(argv[1]);
  measure_start();
  const double open = round_trip(SandboxMode::off);
  const double confined = round_trip(SandboxMode::automatic);
  fmt::print("Pipe round trip on one core: {:.2f} us confined, {:.2f} us not ({:.2f} times)\n",
             confined, open, confined / open);
  measure_wardens();
  for (const char* resource : {"memory", "processes", "scratch"}) measure_overshoot(resource);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
