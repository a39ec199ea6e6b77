#include "arena/machines/descriptors.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/games/court.hpp"

namespace congkak::arena {

int reserve_descriptors(int courts, int bots) {
  const auto needed = [&](int processes) {
    constexpr int kOwn = 24;  // standard streams, the database, libraries
    constexpr int kPerCourt = 3 + kDescriptorsToStartChild;  // 3 for its poller and doorbell
    constexpr int kPerProcess = kDescriptorsPerChild + 1;    // 1 for a transcript
    const int total = kOwn + courts * (kPerCourt + processes * kPerProcess);
    return static_cast<std::size_t>(total);
  };
  const std::size_t limit = raise_file_limit();
  int processes = std::clamp(bots, 2, kMostProcessesPerCourt);
  while (processes > 2 && needed(processes) > limit) --processes;
  if (needed(processes) > limit) {
    throw Failure(fmt::format(
        "{} games at once need {} open files (descriptors), but the hard limit is {}; lower the "
        "concurrency, or raise the limit (`ulimit -Hn`)",
        courts, needed(processes), limit));
  }
  return processes;
}

}  // namespace congkak::arena
