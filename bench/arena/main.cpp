// The arena's own cost: real runs between bots that answer at once, against a bare pipe.

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "arena/common/files.hpp"
#include "arena/games/cores.hpp"
#include "bench/arena/measure.hpp"

namespace congkak::arena {
namespace {

void report(std::string_view what, const std::string& figure, std::string_view target, bool met) {
  fmt::print("{:<44} {:<52} {} {}\n", what, figure, met ? "meets" : "MISSES", target);
  std::fflush(stdout);
}

double ratio(std::int64_t one, std::int64_t other) {
  return static_cast<double>(one) / static_cast<double>(other);
}

/// A ratio to a baseline, measured several times.
class Ratios {
 public:
  void add(double rate, double baseline) { runs_.emplace_back(rate / baseline, rate); }

  void report_median(std::string_view what, std::string_view baseline,
                     std::optional<double> target) {
    if (runs_.empty()) return;
    std::ranges::sort(runs_);
    const auto [median, rate] = runs_[runs_.size() / 2];
    const std::string figure =
        fmt::format("{:.0f} a second, {:.2f} of {} ({:.2f} to {:.2f})", rate, median, baseline,
                    runs_.front().first, runs_.back().first);
    if (target) return report(what, figure, fmt::format("{}", *target), median >= *target);
    fmt::print("{:<44} {}\n", what, figure);
  }

 private:
  std::vector<std::pair<double, double>> runs_;
};

/// A shared host changes its pace from one minute to the next, so each run is compared with the
/// baselines just before and after it.
void measure_speed(const std::string& folder, const std::vector<int>& cores) {
  constexpr int kTurns = 9;
  const auto rate = [&](const Workload& workload) {
    const Measured run = measure(folder, workload);
    return static_cast<double>(run.choices) / run.seconds;
  };
  double bare = bare_round_trips(cores[0]);
  const auto bare_around = [&] {
    const double before = std::exchange(bare, bare_round_trips(cores[0]));
    return (before + bare) / 2;
  };
  Ratios two_pipes, one_core, two_cores, batched;
  for (int turn = 0; turn < kTurns; ++turn) {
    two_pipes.add(bare_round_trips(cores[0], 2), bare);
    const double many = rate({.settings = "games: 30000\nbatch: 256", .cores = {cores[0]}});
    batched.add(many, bare_around());
    const double one = rate({.settings = "games: 6000", .cores = {cores[0]}});
    one_core.add(one, bare_around());
    if (cores.size() < 2) continue;
    two_cores.add(rate({.settings = "games: 12000", .cores = {cores[0], cores[1]}}), one);
    bare_around();
  }
  two_pipes.report_median("Bare round trips to two processes", "bare", std::nullopt);
  one_core.report_median("Choices, one core", "bare", 0.55);
  two_cores.report_median("Choices, two cores", "one core", 1.8);
  batched.report_median("Choices, one core, batch: 256", "bare", 3);
}

void measure_size(const std::string& folder, const std::vector<int>& cores) {
  const Measured few =
      measure(folder, {.settings = "games: 20000\nbatch: 128", .cores = cores, .watch = true});
  const Measured many =
      measure(folder, {.settings = "games: 200000\nbatch: 128", .cores = cores, .watch = true});
  const Measured endless = measure(
      folder,
      {.settings = "games: 20000000\nbatch: 128", .cores = cores, .stop_after = 3, .watch = true});
  const std::int64_t most = std::max(many.peak_kib, endless.peak_kib);
  report("Memory: 20,000, 200,000, 20 million planned",
         fmt::format("{:.1f}, {:.1f}, {:.1f} MiB", ratio(few.peak_kib, 1024),
                     ratio(many.peak_kib, 1024), ratio(endless.peak_kib, 1024)),
         "within 10%, under 100 MiB", ratio(most, few.peak_kib) <= 1.1 && most < 100 * 1024);
  const double bytes = ratio(many.database_bytes, many.games);
  report(
      "Database",
      fmt::format("{:.0f} bytes a game of {:.0f} choices", bytes, ratio(many.choices, many.games)),
      "400", bytes < 400);
}

void measure_many_bots(const std::string& folder, const std::vector<int>& cores) {
  const Measured run = measure(
      folder, {.settings = "games: 2\nconcurrency: 2\nrules: holes=2,seeds=1\ntranscripts: said",
               .bots = 200,
               .cores = cores,
               .watch = true});
  int starts = 0;
  for (const auto& file : fs::directory_iterator(folder + "/said/bench")) {
    std::ifstream transcript(file.path());
    for (std::string line; std::getline(transcript, line);)
      starts += line.ends_with("> congkak version=1") ? 1 : 0;
  }
  report("200 bots, 2 courts",
         fmt::format("{} alive, {} starts in {} games", run.most_processes, starts, run.games),
         "9 alive a court", run.most_processes <= 18);
}

}  // namespace
}  // namespace congkak::arena

int main() {
  using namespace congkak::arena;
  const fs::path folder = fs::temp_directory_path() / fmt::format("congkak-bench-{}", getpid());
  int status = 0;
  try {
    const std::vector<int> cores = allowed_cores();
    measure_speed(folder, cores);
    measure_size(folder, cores);
    measure_many_bots(folder, cores);
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    status = 1;
  }
  std::error_code ignored;
  fs::remove_all(folder, ignored);
  return status;
}
