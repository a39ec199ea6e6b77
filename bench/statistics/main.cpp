// Seeded simulations, and tournaments of real bots: do the statistics keep their promises?
#include <set>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "bench/statistics/simulations.hpp"

int main(int argc, char** argv) try {
  using namespace congkak::arena::simulation;
  const std::string_view only = argc > 1 ? argv[1] : "";
  const int seeds = argc == 3 && only == "bots" ? std::stoi(argv[2]) : 25;
  const std::set<std::string_view> parts{"", "coverage", "sprt", "league", "tune", "bots"};
  if (argc > (only == "bots" ? 3 : 2) || !parts.contains(only) || seeds < 1) {
    fmt::print(stderr,
               "Usage: bench-statistics [coverage | sprt | league | tune | bots [SEEDS]]\n");
    return 2;
  }
  bool met = true;
  if (only.empty() || only == "coverage") met &= check_interval_coverage();
  if (only.empty() || only == "sprt") met &= check_sprt_error_rates();
  if (only.empty() || only == "league") met &= check_league_efficiency();
  if (only.empty() || only == "tune") met &= check_tuner_gain();
  if (only.empty() || only == "bots") met &= check_real_bots(seeds);
  return met ? 0 : 1;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
