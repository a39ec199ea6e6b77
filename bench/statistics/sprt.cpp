#include <array>

#include <fmt/format.h>

#include "arena/formats/sequential_test.hpp"
#include "bench/statistics/simulations.hpp"
#include "tests/stats/simulation.hpp"

namespace congkak::arena::simulation {
namespace {

constexpr int kTestsPerRow = 2000;
constexpr Conditions kSprtConditions{.draws = 0.3, .seat_bias = 0.5};

/// The lead in logistic Elo at which this world has the given normalized Elo.
double logistic_lead(double normalized) {
  double lead = normalized;
  for (int step = 0; step < 8 && normalized != 0; ++step) {
    const double score = score_of_elo(lead);
    const double shift = kSprtConditions.seat_bias * std::min(score, 1 - score);
    double variance = 0;  // Of one game, given its opening: the mean over both seats.
    for (const double mean : {score - shift, score + shift}) {
      variance += (mean * (1 - mean) - kSprtConditions.draws * std::min(mean, 1 - mean) / 2) / 2;
    }
    lead = elo_of_score(0.5 + std::sqrt(variance) * normalized / (2 * kEloPerLogit));
  }
  return lead;
}

/// Runs many tests in a world where one hypothesis is exactly true.
bool check_error_rate(const SprtSpec& test, Verdict truth, Random& seeds) {
  const double bound = truth == Verdict::h0 ? test.elo0 : test.elo1;
  const double asked = truth == Verdict::h0 ? test.alpha : test.beta;
  const double lead = test.normalized ? logistic_lead(bound) : bound;
  const FormatSpec format{.sprt = test};
  int wrong = 0;
  std::int64_t pairs = 0;
  for (int run = 0; run < kTestsPerRow; ++run) {
    const World world{{lead, 0}, kSprtConditions, seeds.next()};
    const SprtState state =
        sprt_state({format, world.names()}, [&](const GameKey& key) { return world.play(key); });
    wrong += state.verdict != truth;
    pairs += state.pairs;
  }
  const double rate = static_cast<double>(wrong) / kTestsPerRow;
  const double allowed = 3 * std::sqrt(asked * (1 - asked) / kTestsPerRow);
  const bool met = std::abs(rate - asked) <= allowed;
  fmt::print("{:<12}{:>9}{:>6}{:>8.1f} ± {:.1f}%{:>9.1f}%{:>12}  {}\n",
             test.normalized ? "normalized" : "logistic",
             fmt::format("{:g}, {:g}", test.elo0, test.elo1), to_string(truth), 100 * asked,
             100 * allowed, 100 * rate, pairs / kTestsPerRow, mark(met));
  return met;
}

}  // namespace

bool check_sprt_error_rates() {
  constexpr std::array<SprtSpec, 3> kTests{{
      {.elo0 = 0, .elo1 = 20},
      {.elo0 = -15, .elo1 = 5, .alpha = 0.02, .beta = 0.1},
      {.elo0 = 0, .elo1 = 30, .normalized = true},
  }};
  fmt::print("Wrong SPRT verdicts, of {} a row (target: as asked, within 3 standard errors)\n",
             kTestsPerRow);
  fmt::print("{:<12}{:>9}{:>6}{:>15}{:>10}{:>12}\n", "Elo", "bounds", "true", "asked", "wrong",
             "mean pairs");
  Random seeds(1);
  bool met = true;
  for (const SprtSpec& test : kTests) {
    for (const Verdict truth : {Verdict::h0, Verdict::h1})
      met &= check_error_rate(test, truth, seeds);
  }
  fmt::print("\n");
  return met;
}

}  // namespace congkak::arena::simulation
