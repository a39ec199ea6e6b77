#pragma once

#include <span>
#include <vector>

#include "arena/ratings/matrix.hpp"

namespace congkak::arena {

/// Bot `a` took `points` from `games` against bot `b`.
struct Link {
  int a = 0;
  int b = 0;
  double games = 0;
  double points = 0;
};

/// The most likely strengths under the Bradley-Terry model, in log-odds.
struct Fit {
  std::vector<double> strengths;
  /// The curvature of the log-likelihood there, without the prior.
  LinkMatrix information;
};

/// `prior` is the inverse covariance of a normal prior around 0, and has only a diagonal. It must
/// pin down whatever the links leave free.
Fit fit_strengths(std::span<const Link> links, const LinkMatrix& prior);

}  // namespace congkak::arena
