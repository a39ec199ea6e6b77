#include "arena/processes/warden/meter.hpp"

#include <fcntl.h>
#include <linux/kcmp.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include "arena/common/descriptor.hpp"
#include "arena/processes/warden/resource_usage.hpp"

namespace congkak::warden {
namespace {

using arena::Ending;
using arena::proc_text;
using arena::TreeMember;

/// The sum of some `Name: 12 kB` lines, in bytes.
std::int64_t sum_of_fields(const std::string& text, std::initializer_list<const char*> names) {
  std::int64_t kibibytes = 0;
  for (const std::string name : names) {
    const auto at = text.find("\n" + name + ":");
    if (at != std::string::npos) kibibytes += std::atoll(&text[at + name.size() + 2]);
  }
  return kibibytes << 10;
}

struct LiveProcess {
  int thread = 0;  ///< A live thread: /proc shows nothing through a main thread that has ended.
  int parent = 0;
  std::string status;
};

std::vector<LiveProcess> live_processes(const std::vector<TreeMember>& members) {
  std::vector<LiveProcess> live;
  for (const TreeMember& member : members) {
    for (const int thread : member.threads) {
      std::string status = proc_text(thread, "status");
      if (status.find("\nVmRSS:") == std::string::npos) continue;
      live.push_back({thread, member.parent, std::move(status)});
      break;
    }
  }
  return live;
}

/// Pages of files are left out, since the kernel can drop them. So is shared memory, which
/// ResourceUsage counts whether it is mapped in or not.
std::int64_t quick_memory(const LiveProcess& process) {
  return sum_of_fields(process.status, {"RssAnon", "VmSwap", "VmPTE", "HugetlbPages"});
}

/// Slow, but a page that forked processes share counts once.
std::int64_t exact_memory(const LiveProcess& process) {
  const bool borrowed = ::syscall(SYS_kcmp, process.thread, process.parent, KCMP_VM, 0, 0) == 0;
  if (borrowed) return 0;
  const std::string shares = proc_text(process.thread, "smaps_rollup");
  if (shares.find("\nPss_Anon:") == std::string::npos) {
    return quick_memory({.status = proc_text(process.thread, "status")});
  }
  return sum_of_fields(shares, {"Pss_Anon", "SwapPss"}) +
         sum_of_fields(process.status, {"VmPTE", "HugetlbPages"});
}

/// The last field of /proc/loadavg.
std::string newest_pid() {
  static const arena::Descriptor file(::open("/proc/loadavg", O_RDONLY | O_CLOEXEC));
  std::array<char, 128> line{};
  const bool read = ::pread(file.get(), line.data(), line.size() - 1, 0) > 0;
  const char* field = read ? std::strrchr(line.data(), ' ') : nullptr;
  return field != nullptr ? field : "";
}

Ending over_limit(Ending::Kind kind, std::int64_t limit, const char* what) {
  return {.kind = kind, .detail = "went over its limit of " + std::to_string(limit) + what};
}

}  // namespace

std::int64_t Meter::cpu_nanoseconds() const {
  std::int64_t total = 0;
  for (const TreeMember& member : members_) {
    clockid_t clock = 0;
    timespec used{};
    if (::clock_getcpuclockid(member.pid, &clock) == 0) ::clock_gettime(clock, &used);
    total += used.tv_sec * 1'000'000'000 + used.tv_nsec;
  }
  return total;
}

bool Meter::is_measurement_due() {
  // Taking memory or disk takes CPU time. Starting a process takes next to none, but shows in the
  // machine's process ids.
  constexpr std::int64_t kHarmlessNanoseconds = 2'000'000;
  constexpr int kMostTimesPutOff = 10;
  const std::int64_t used = cpu_nanoseconds() - last_cpu_;
  if (used == 0) return false;
  return used < 0 || used > kHarmlessNanoseconds || ++times_put_off_ > kMostTimesPutOff ||
         newest_pid() != last_newest_pid_;
}

std::optional<Ending> Meter::measure() {
  // Noted first, so that activity during this measurement triggers another.
  last_cpu_ = cpu_nanoseconds();
  last_newest_pid_ = newest_pid();
  times_put_off_ = 0;
  const auto most_threads = static_cast<std::size_t>(limits_.processes);
  members_ = arena::descendants(::getpid(), most_threads);
  has_had_children_ |= has_several_processes();
  std::size_t threads = 0;
  for (const TreeMember& member : members_) threads += member.threads.size();
  if (threads > most_threads) {
    return over_limit(Ending::Kind::processes, limits_.processes, " processes and threads");
  }

  const std::vector<LiveProcess> live = live_processes(members_);
  ResourceUsage usage(scratch_, limits_);
  std::int64_t memory = 0;
  for (const LiveProcess& process : live) {
    memory += quick_memory(process);
    most_mapped_ = std::max(most_mapped_, sum_of_fields(process.status, {"RssFile"}));
    if (confined_) usage.add(process.thread);
  }
  std::int64_t room = (limits_.memory_mb << 20) - usage.memory_bytes();
  if (!confined_) {
    for (const LiveProcess& process : live) room -= sum_of_fields(process.status, {"RssShmem"});
  }
  if (memory > room && live.size() > 1) {
    memory = 0;
    for (const LiveProcess& process : live) memory += exact_memory(process);
  }
  if (memory > room) return over_limit(Ending::Kind::memory, limits_.memory_mb, " MiB of memory");
  return measure_scratch(usage.scratch_bytes());
}

std::optional<Ending> Meter::measure_peak(int bot) const {
  siginfo_t ended{};
  rusage used{};
  // glibc's waitid() lacks the last argument.
  ::syscall(SYS_waitid, P_PID, bot, &ended, WEXITED | WNOHANG | WNOWAIT, &used);
  if ((used.ru_maxrss << 10) - most_mapped_ <= limits_.memory_mb << 20) return {};
  return over_limit(Ending::Kind::memory, limits_.memory_mb, " MiB of memory");
}

std::optional<Ending> Meter::measure_scratch(std::int64_t unlisted_bytes) const {
  const std::int64_t room = (limits_.scratch_mb << 20) - unlisted_bytes;
  if (scratch_.bytes(room) <= room) return {};
  return over_limit(Ending::Kind::scratch, limits_.scratch_mb, " MiB of scratch space");
}

}  // namespace congkak::warden
