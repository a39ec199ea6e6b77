#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "bench/statistics/simulations.hpp"
#include "tests/stats/tune_simulation.hpp"

namespace congkak::arena::simulation {

bool check_tuner_gain() {
  constexpr int kTunes = 20;
  bool met = true;
  fmt::print("\nThe share of 100 Elo that the tuner recovers, in {} tunes\n", kTunes);
  for (const int parameters : {2, 10}) {
    for (const int pairs_each : {2500, 5000, 7500, 10'000}) {
      const int pairs = parameters * pairs_each;
      std::vector<double> shares(kTunes);
      for (int seed = 0; seed < kTunes; ++seed)
        shares[seed] = TunableBot(parameters).share_recovered(pairs, seed);
      const double least = std::ranges::min(shares);
      const bool has_target = pairs_each == 10'000;
      met &= !has_target || least >= 0.8;
      fmt::print("{:>2} parameters, {:>6} pairs: mean {:.2f}, least {:.2f}  {}\n", parameters,
                 pairs, std::reduce(shares.begin(), shares.end()) / kTunes, least,
                 has_target ? mark(least >= 0.8) : "");
    }
  }
  return met;
}

}  // namespace congkak::arena::simulation
