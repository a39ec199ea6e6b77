// The reference values are fishtest's.
#include "arena/ratings/match.hpp"

#include <gtest/gtest.h>

#include "arena/ratings/ratings.hpp"
#include "arena/ratings/sprt.hpp"

namespace congkak::arena {
namespace {

Evidence unpaired(int wins, int draws, int losses) { return {.singles = {losses, draws, wins}}; }

TEST(Match, ReproducesTheReferenceValues) {
  const struct {
    Evidence evidence;
    MatchEstimate expected;
  } cases[] = {
      {unpaired(136, 111, 96), {40.70, 30.43, 0.9960}},
      {unpaired(76, 123, 89), {-15.69, 30.46, 0.1553}},
      {unpaired(34, 0, 356), {-407.99, 63.16, 0}},
      {{{34, 54, 63, 64, 75}}, {55.58, 27.65, 1}},
      {{{332, 433, 498, 333, 334}}, {-8.64, 10.33, 0.0505}},
  };
  for (const auto& [evidence, expected] : cases) {
    const MatchEstimate estimate = estimate_match(evidence).value();
    EXPECT_NEAR(estimate.elo, expected.elo, 0.005);
    EXPECT_NEAR(estimate.error, expected.error, 0.005);
    EXPECT_NEAR(estimate.los, expected.los, 0.00005);
  }
}

TEST(Match, NoGamesGiveNoEstimate) { EXPECT_FALSE(estimate_match({})); }

TEST(Match, ASweepIsFiniteAndNeverPrecise) {
  double previous = 0;
  for (const int pairs : {1, 10, 1000, 50'000'000}) {
    const MatchEstimate sweep = estimate_match({{0, 0, 0, 0, pairs}}).value();
    EXPECT_GT(sweep.elo, previous);
    EXPECT_LT(sweep.elo, 4000);
    EXPECT_GT(sweep.error, 300);
    EXPECT_LT(sweep.error, 1000);
    previous = sweep.elo;
  }
  EXPECT_LT(estimate_match({{0, 0, 0, 0, 1}})->los, 0.9);
  EXPECT_GT(estimate_match({{0, 0, 0, 0, 10}})->los, 0.99);
}

TEST(Match, AllDrawsNarrowTheIntervalWithoutClosingIt) {
  const MatchEstimate few = estimate_match({{0, 0, 2, 0, 0}}).value();
  const MatchEstimate many = estimate_match({{0, 0, 200, 0, 0}}).value();
  EXPECT_EQ(few.elo, 0);
  EXPECT_EQ(few.los, 0.5);
  EXPECT_GT(few.error, 200);
  EXPECT_LT(many.error, 10);
  EXPECT_GT(many.error, 1);
}

TEST(Match, ANearSweepKeepsItsPlainEstimate) {
  const MatchEstimate estimate = estimate_match(unpaired(1, 1, 726)).value();
  EXPECT_NEAR(estimate.elo, 400 * std::log10(1.5 / 726.5), 1e-6);
  EXPECT_GT(estimate.error, 200);
  EXPECT_LT(estimate.error, 500);
}

TEST(Match, AgreesWithThePoolOfTwoInTheAwkwardCases) {
  for (const Evidence& evidence : {Evidence{{0, 0, 0, 0, 30}}, Evidence{{0, 0, 30, 0, 0}},
                                   Evidence{{1, 0, 0, 0, 0}}, unpaired(1, 1, 726)}) {
    const std::vector<Pairing> pairings{{.bot = 0, .opponent = 1, .counted = evidence}};
    const Rating rating = rate(2, pairings, Pin{{1}, 0}).of_bot[0];
    EXPECT_NEAR(estimate_match(evidence)->elo, rating.elo, 0.01);
    EXPECT_NEAR(estimate_match(evidence)->error, rating.error.value(), 0.01);
  }
}

TEST(Sprt, ReproducesTheReferenceValues) {
  const struct {
    Evidence evidence;
    double elo0, elo1, logistic, normalized;
  } cases[] = {
      {{{365, 16618, 36229, 16974, 390}}, 0, 2, -0.0059, 2.2504},
      {{{127, 4883, 10712, 5150, 104}}, -1.75, 0.25, 6.8620, 3.0102},
      {{{223, 9863, 21279, 10037, 246}}, 0.5, 2.5, -3.0741, 0.4068},
      {{{0, 0, 0, 0, 5550}}, 0, 5, 79.2963, 111.7976},
      {{{10, 20, 40, 30, 20}}, 0, 10, 1.0810, 0.9259},
  };
  for (const auto& [evidence, elo0, elo1, logistic, normalized] : cases) {
    EXPECT_NEAR(log_likelihood_ratio(evidence, {elo0, elo1}), logistic, 0.00005);
    EXPECT_NEAR(log_likelihood_ratio(evidence, {.elo0 = elo0, .elo1 = elo1, .normalized = true}),
                normalized, 0.00005);
  }
}

TEST(Sprt, BoundsFollowFromTheErrorRates) {
  const SprtBounds usual = sprt_bounds({});
  EXPECT_NEAR(usual.lower, -2.944, 0.0005);
  EXPECT_NEAR(usual.upper, 2.944, 0.0005);
  EXPECT_EQ(usual.verdict(3), Verdict::h1);
  EXPECT_EQ(usual.verdict(2.9), Verdict::open);
  EXPECT_EQ(usual.verdict(-3), Verdict::h0);
  const SprtBounds wary = sprt_bounds({.alpha = 0.01, .beta = 0.2});
  EXPECT_NEAR(wary.upper, std::log(80), 1e-9);
  EXPECT_NEAR(wary.lower, std::log(0.2 / 0.99), 1e-9);
}

TEST(Sprt, IsFiniteAndSymmetricForAwkwardResultsAndBounds) {
  const Evidence results[] = {{},
                              {{144, 3, 1, 0, 0}},
                              {{0, 0, 0, 0, 1}},
                              {{0, 0, 5000, 0, 0}},
                              {{0, 7, 0, 0, 0}},
                              {{50'000'000, 0, 0, 0, 0}},
                              unpaired(1, 1, 726)};
  const std::pair<double, double> bounds[] = {{-1500, -500}, {0, 5}, {-5, 5}, {-3000, 3000}};
  for (const Evidence& evidence : results) {
    for (const auto& [low, high] : bounds) {
      for (const bool normalized : {false, true}) {
        const double llr = log_likelihood_ratio(evidence, {low, high, 0.05, 0.05, normalized});
        const double mirrored =
            log_likelihood_ratio(evidence.flipped(), {-high, -low, 0.05, 0.05, normalized});
        ASSERT_TRUE(std::isfinite(llr)) << low << ' ' << high << ' ' << normalized;
        EXPECT_NEAR(llr, -mirrored, 1e-3 * (1 + std::abs(llr)));
      }
    }
  }
}

TEST(Sprt, TheNearerBoundIsFavoured) {
  const Evidence about_minus_830{{144, 3, 1, 0, 0}};
  EXPECT_GT(log_likelihood_ratio(about_minus_830, {-1500, -800}), 3);
  EXPECT_LT(log_likelihood_ratio(about_minus_830, {-850, -400}), -3);
}

}  // namespace
}  // namespace congkak::arena
