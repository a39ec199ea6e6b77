#pragma once

#include <cmath>
#include <numbers>

namespace congkak::arena {

/// The fits work in log-odds; this many Elo make one.
inline constexpr double kEloPerLogit = 400 / std::numbers::ln10;
inline constexpr double kMeanElo = 1500;
/// Standard deviations to each side of a 95% interval.
inline constexpr double kZ95 = 1.959963984540054;

inline double logistic(double logit) { return 1 / (1 + std::exp(-logit)); }
inline double score_of_elo(double lead) { return logistic(lead / kEloPerLogit); }
inline double elo_of_score(double score) { return kEloPerLogit * std::log(score / (1 - score)); }
inline double normal_cdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

}  // namespace congkak::arena
