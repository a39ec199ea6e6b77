#include "arena/tournament/descriptors.hpp"

#include <sys/resource.h>

#include <algorithm>

#include <fmt/core.h>

#include "arena/base/errors.hpp"
#include "arena/table/table.hpp"

namespace congkak::arena {

int reserve_descriptors(int tables, int bots) {
  const auto needed = [&](int processes) {
    constexpr int kOwn = 24;  // standard streams, the database, libraries
    constexpr int kPerTable = 1 + kDescriptorsToStartChild;  // and its poller
    constexpr int kPerProcess = kDescriptorsPerChild + 1;    // and a transcript
    const int total = kOwn + tables * (kPerTable + processes * kPerProcess);
    return static_cast<rlim_t>(total);
  };
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
    throw Failure(with_errno("cannot read the file limit"));
  int processes = std::clamp(bots, 2, kMostProcessesPerTable);
  while (processes > 2 && needed(processes) > limit.rlim_max) --processes;
  if (needed(processes) > limit.rlim_max) {
    throw Failure(fmt::format(
        "{} games at once need {} open files (descriptors), but the hard limit is {}; lower the "
        "concurrency, or raise the limit (`ulimit -Hn`)",
        tables, needed(processes), limit.rlim_max));
  }
  limit.rlim_cur = std::max(limit.rlim_cur, needed(processes));
  if (setrlimit(RLIMIT_NOFILE, &limit) != 0)
    throw Failure(with_errno("cannot raise the file limit"));
  return processes;
}

}  // namespace congkak::arena
