#include "arena/processes/cpu_use.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <string>

#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

using std::chrono::nanoseconds;

nanoseconds time_on(clockid_t clock) {
  timespec time{};
  ::clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + nanoseconds(time.tv_nsec);
}

/// The fields of a `stat` file from the third on. The second, a name, may hold any character.
std::string stat_after_name(int pid, const std::string& file) {
  const std::string text = proc_text(pid, file);
  const auto end = text.rfind(") ");
  return end == std::string::npos ? "" : text.substr(end + 2);
}

/// The CPU time of the children that a process has reaped: the fields cutime and cstime.
nanoseconds time_of_reaped(int pid) {
  static const nanoseconds tick = nanoseconds(std::chrono::seconds(1)) / ::sysconf(_SC_CLK_TCK);
  const std::string text = stat_after_name(pid, "stat");
  const auto fields = split(text, " ");
  if (fields.size() < 15) return {};
  return tick * (parse_number<std::int64_t>(fields[13]).value_or(0) +
                 parse_number<std::int64_t>(fields[14]).value_or(0));
}

}  // namespace

CpuReading::CpuReading(const std::vector<TreeMember>& tree) {
  // The first process's parent, the warden, reaps the tree's orphans.
  if (!tree.empty()) ran_ = time_of_reaped(tree.front().parent);
  for (const TreeMember& process : tree) {
    if (clockid_t clock = 0; ::clock_getcpuclockid(process.pid, &clock) == 0)
      ran_ += time_on(clock);
    ran_ += time_of_reaped(process.pid);
    for (const int id : process.threads) {
      std::string counters = proc_text(process.pid, "task/" + std::to_string(id) + "/schedstat");
      char* rest = counters.data();
      Thread& thread = threads_[id];
      thread.ran = nanoseconds(std::strtoll(rest, &rest, 10));
      thread.waited = nanoseconds(std::strtoll(rest, &rest, 10));
    }
  }
}

CpuUse CpuReading::since(const CpuReading& earlier) const {
  nanoseconds ran_by_living{};
  nanoseconds longest_runnable{};
  for (const auto& [id, thread] : threads_) {
    const auto known = earlier.threads_.find(id);
    const Thread before = known != earlier.threads_.end() ? known->second : Thread{};
    const nanoseconds ran = thread.ran - before.ran;
    ran_by_living += ran;
    longest_runnable = std::max(longest_runnable, ran + thread.waited - before.waited);
  }
  const nanoseconds ran = std::max(ran_ - earlier.ran_, ran_by_living);
  return {.ran = ran,
          .waited = std::max(longest_runnable - ran, nanoseconds()),
          .ran_by_ended = ran - ran_by_living};
}

bool is_runnable(const std::vector<TreeMember>& tree) {
  return std::ranges::any_of(tree, [](const TreeMember& process) {
    return std::ranges::any_of(process.threads, [&](int id) {
      return stat_after_name(process.pid, "task/" + std::to_string(id) + "/stat").starts_with('R');
    });
  });
}

nanoseconds thread_cpu_time() { return time_on(CLOCK_THREAD_CPUTIME_ID); }

double free_share_of_core(int pid) {
  constexpr std::chrono::milliseconds kSeveralTimeSlices{30};
  cpu_set_t own;
  const bool can_return = ::sched_getaffinity(0, sizeof own, &own) == 0;
  if (can_return) set_cores(0, {}, pid);
  const nanoseconds began = time_on(CLOCK_MONOTONIC);
  const nanoseconds ran_before = thread_cpu_time();
  nanoseconds passed{};
  while (passed < kSeveralTimeSlices) passed = time_on(CLOCK_MONOTONIC) - began;
  const std::chrono::duration<double> ran = thread_cpu_time() - ran_before;
  if (can_return) ::sched_setaffinity(0, sizeof own, &own);
  return std::min(ran / passed, 1.0);
}

}  // namespace congkak::arena
