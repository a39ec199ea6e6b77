#pragma once

#include <cstdint>
#include <optional>

#include "arena/ratings/network.hpp"
#include "arena/ratings/tally.hpp"

namespace congkak::arena {

/// How far fitted ratings may be from the truth, in log-odds. docs/statistics.md has the method.
class Uncertainty {
 public:
  /// `fit` has no prior. Row w of `contrasts` gives bot w's rating as a weighted sum of all the
  /// strengths: 1 for its own, less the mean of the bots that it is measured against.
  Uncertainty(const Network& network, const Fit& fit, const Matrix& contrasts,
              const OpeningSample& sample, bool paired_by_results);

  double variance(int bot) const;
  double variance_of_lead(int bot, int other) const;

 private:
  Matrix independent_{0};         ///< The covariance if no two pairs had anything in common.
  std::optional<Matrix> shared_;  ///< What shared openings add to it.
};

}  // namespace congkak::arena
