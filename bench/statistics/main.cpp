// Seeded simulations with known true strengths: do the statistics keep their promises?
#include <string_view>

#include <fmt/format.h>

#include "bench/statistics/simulations.hpp"

int main(int argc, char** argv) try {
  using namespace congkak::arena::simulation;
  const std::string_view only = argc > 1 ? argv[1] : "";
  if (argc > 2 ||
      (argc == 2 && only != "coverage" && only != "sprt" && only != "league" && only != "tune")) {
    fmt::print(stderr, "Usage: bench-statistics [coverage|sprt|league|tune]\n");
    return 2;
  }
  bool met = true;
  if (only.empty() || only == "coverage") met &= check_interval_coverage();
  if (only.empty() || only == "sprt") met &= check_sprt_error_rates();
  if (only.empty() || only == "league") met &= check_league_efficiency();
  if (only.empty() || only == "tune") met &= check_tuner_gain();
  return met ? 0 : 1;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
