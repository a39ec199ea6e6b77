#pragma once

#include <span>
#include <vector>

#include "arena/ratings/elo.hpp"
#include "arena/ratings/pairing.hpp"

namespace congkak::arena {

/// What is assumed of a bot before its first game: within about 400 Elo of the mean.
inline constexpr double kPriorDeviation = 400 / kEloPerLogit;

/// A bot's strength in log-odds, as if its opponents' were known.
struct RoughStrength {
  double strength = 0;
  double information = 0;  ///< The curvature of the log-likelihood, the prior included.
  double variance = 0;     ///< From the spread of its results; usually below what rate() finds.
};

/// For planning in a large field. It takes time by the pairing, where rate() takes the cube of the
/// bots.
std::vector<RoughStrength> rough_fit(int bots, std::span<const Pairing> pairings);

}  // namespace congkak::arena
