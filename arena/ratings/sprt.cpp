// The method is Michel Van den Bergh's, as fishtest uses it: under each hypothesis, take the most
// likely distribution of results that has the hypothesis' strength.
#include "arena/ratings/sprt.hpp"

#include <algorithm>
#include <array>

#include "arena/ratings/elo.hpp"

namespace congkak::arena {
namespace {

/// A number for each result that a unit can have, from all lost to all won.
template <std::size_t N>
using ByResult = std::array<double, N>;

constexpr double kCountForZero = 1e-3;

template <std::size_t N>
constexpr double score_at(std::size_t result) {
  return static_cast<double>(result) / (N - 1);
}

/// The distribution nearest to `seen` under which `excess` has the mean 0. It is
/// seen / (1 + x excess), where the Lagrange multiplier x is the root of a falling function.
template <std::size_t N>
ByResult<N> nearest_with_zero_mean(const ByResult<N>& seen, const ByResult<N>& excess) {
  double low = -1 / std::ranges::max(excess);
  double high = -1 / std::ranges::min(excess);
  double x = 0;
  for (int step = 0; step < 200; ++step) {
    double value = 0;
    double slope = 0;
    for (std::size_t i = 0; i < N; ++i) {
      const double term = excess[i] / (1 + x * excess[i]);
      value += seen[i] * term;
      slope -= seen[i] * term * term;
    }
    if (value * value < 1e-26 * -slope) break;
    (value > 0 ? low : high) = x;
    const double newton = x - value / slope;
    const double next = newton > low && newton < high ? newton : (low + high) / 2;
    if (next <= low || next >= high) break;
    x = next;
  }
  ByResult<N> nearest;
  for (std::size_t i = 0; i < N; ++i) nearest[i] = seen[i] / (1 + x * excess[i]);
  return nearest;
}

template <std::size_t N>
ByResult<N> fit_logistic_elo(const ByResult<N>& seen, double elo) {
  const double score = std::clamp(score_of_elo(elo), 1e-12, 1 - 1e-12);
  ByResult<N> excess;
  for (std::size_t i = 0; i < N; ++i) excess[i] = score_at<N>(i) - score;
  return nearest_with_zero_mean(seen, excess);
}

/// Normalized Elo fixes (mean - 1/2) / deviation. That is not linear in the distribution, so it is
/// linearised again and again, from a distribution of wins and losses that satisfies it.
template <std::size_t N>
ByResult<N> fit_normalized_elo(const ByResult<N>& seen, double elo) {
  const double ratio = elo / (2 * kEloPerLogit) * std::sqrt((N - 1) / 2.0);
  ByResult<N> fit{};
  fit.back() = 0.5 + ratio / (2 * std::hypot(1.0, ratio));
  fit.front() = 1 - fit.back();
  for (int step = 0; step < 100; ++step) {
    double mean = 0;
    double variance = 0;
    for (std::size_t i = 0; i < N; ++i) mean += fit[i] * score_at<N>(i);
    ByResult<N> squares;
    for (std::size_t i = 0; i < N; ++i) {
      squares[i] = (score_at<N>(i) - mean) * (score_at<N>(i) - mean);
      variance += fit[i] * squares[i];
    }
    const double scale = ratio / (2 * std::sqrt(variance));
    ByResult<N> excess;
    for (std::size_t i = 0; i < N; ++i) {
      excess[i] = score_at<N>(i) - 0.5 - scale * (variance + squares[i]);
    }
    if (!(std::ranges::min(excess) < 0 && std::ranges::max(excess) > 0)) break;
    const ByResult<N> next = nearest_with_zero_mean(seen, excess);
    double change = 0;
    for (std::size_t i = 0; i < N; ++i) change = std::max(change, std::abs(next[i] - fit[i]));
    fit = next;
    if (change < 1e-10) break;
  }
  return fit;
}

template <std::size_t N>
double ratio_of(const std::array<std::int32_t, N>& counts, const SprtSpec& test) {
  if (std::ranges::max(counts) == 0) return 0;
  ByResult<N> seen;
  double total = 0;
  for (std::size_t i = 0; i < N; ++i) total += seen[i] = counts[i] > 0 ? counts[i] : kCountForZero;
  for (double& share : seen) share /= total;
  const auto fit = test.normalized ? fit_normalized_elo<N> : fit_logistic_elo<N>;
  const ByResult<N> under_h0 = fit(seen, test.elo0);
  const ByResult<N> under_h1 = fit(seen, test.elo1);
  const auto log_of = [](double share) { return std::log(std::max(share, 1e-300)); };
  double sum = 0;
  for (std::size_t i = 0; i < N; ++i) sum += seen[i] * (log_of(under_h1[i]) - log_of(under_h0[i]));
  return total * sum;
}

}  // namespace

std::string_view to_string(Verdict verdict) {
  constexpr std::array<std::string_view, 3> kNames{"open", "H0", "H1"};
  return kNames[static_cast<std::size_t>(verdict)];
}

Verdict SprtBounds::verdict(double llr) const {
  if (llr >= upper) return Verdict::h1;
  return llr <= lower ? Verdict::h0 : Verdict::open;
}

SprtBounds sprt_bounds(const SprtSpec& test) {
  return {std::log(test.beta / (1 - test.alpha)), std::log((1 - test.beta) / test.alpha)};
}

double log_likelihood_ratio(const Evidence& evidence, const SprtSpec& test) {
  return ratio_of(evidence.pairs, test) + ratio_of(evidence.singles, test);
}

}  // namespace congkak::arena
