#pragma once

#include <optional>

#include "arena/ratings/evidence.hpp"

namespace congkak::arena {

/// How much stronger one bot is than another.
struct MatchEstimate {
  double elo = 0;
  double error = 0;  ///< Half the 95% interval.
  double los = 0.5;  ///< The likelihood of superiority, from 0 to 1.
};

/// Of Pairing::counted; nothing without a game. The numbers are fishtest's, except where those
/// would be infinite or claim certainty. `widening` is the factor by which shared openings widen
/// the error.
std::optional<MatchEstimate> estimate_match(const Evidence& evidence, double widening = 1);

}  // namespace congkak::arena
