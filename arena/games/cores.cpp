#include "arena/games/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <fstream>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// Cgroup version 2 has the quota and the period in cpu.max; version 1 has a file for each.
int quota_in(const fs::path& group) {
  long quota = 0;
  long period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? static_cast<int>(std::max(1L, quota / period)) : 0;
}

}  // namespace

std::vector<int> allowed_cores() {
  cpu_set_t mask;
  if (sched_getaffinity(0, sizeof mask, &mask) != 0) {
    throw Failure(with_errno("cannot tell which cores may be used"));
  }
  std::vector<int> cores;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &mask)) cores.push_back(core);
  }
  return cores;
}

int core_quota(const std::string& membership, const std::string& cgroup_root) {
  int least = 0;
  for (const auto line : split(membership, "\n")) {
    const auto fields = split(line, ":");
    if (fields.size() != 3) continue;
    const bool unified = fields[1].empty();
    if (!unified && std::ranges::count(split(fields[1], ","), "cpu") == 0) continue;
    fs::path group = unified ? fs::path(cgroup_root) : fs::path(cgroup_root) / "cpu";
    for (const auto step : split(fields[2], "/")) {
      group /= step;
      const int quota = quota_in(group);
      if (quota > 0 && (least == 0 || quota < least)) least = quota;
    }
  }
  return least;
}

int usable_core_count() {
  std::string membership;
  std::getline(std::ifstream("/proc/self/cgroup"), membership, '\0');
  const int quota = core_quota(membership, "/sys/fs/cgroup");
  const int allowed = static_cast<int>(allowed_cores().size());
  return quota > 0 ? std::min(quota, allowed) : allowed;
}

void keep_this_thread_on(const std::vector<int>& cores) {
  cpu_set_t mask;
  CPU_ZERO(&mask);
  for (const int core : cores) CPU_SET(core, &mask);
  sched_setaffinity(0, sizeof mask, &mask);  // only a matter of speed, so a refusal is no error
}

std::vector<int> share_of(const std::vector<int>& cores, int court, int courts) {
  const int count = static_cast<int>(cores.size());
  if (courts >= count) return {cores[court % count]};
  const int each = count / courts;
  return {cores.begin() + court * each, cores.begin() + (court + 1) * each};
}

}  // namespace congkak::arena
