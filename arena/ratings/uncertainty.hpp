#pragma once

#include "arena/ratings/influence.hpp"
#include "arena/ratings/tally.hpp"

namespace congkak::arena {

/// How far fitted ratings may be from the truth. `fit` has no prior. docs/statistics.md has the
/// method.
Variances variances_of(const Network& network, const Fit& fit, const Influence& influence,
                       const OpeningSample& sample, bool paired_by_results);

}  // namespace congkak::arena
