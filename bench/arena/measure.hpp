#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace congkak::arena {

/// One-byte round trips a second between two processes on this core.
/// With several `partners`, each trip goes to any one of them.
double bare_round_trips(int core, int partners = 1);

struct Measured {
  double seconds = 0;  ///< From start to exit, the ratings included.
  std::int64_t games = 0;
  std::int64_t choices = 0;
  std::int64_t database_bytes = 0;
  std::int64_t peak_kib = 0;
  int most_processes = 0;  ///< Bots alive at once, as seen every 20 ms.
};

struct Workload {
  std::string settings;
  int bots = 2;
  std::vector<int> cores;
  double stop_after = 0;  ///< Seconds until Ctrl-C; 0 for never.
  bool watch = false;     ///< Sample memory and processes, which takes some time from the run.
};

/// Runs the real `congkak` on congkak-bot-random in `folder`, with the sandbox on.
Measured measure(const std::string& folder, const Workload& workload);

}  // namespace congkak::arena
