#pragma once

#include <span>
#include <vector>

namespace congkak::arena {

/// Two bots that meet in a round. For a bye, `other` is the number of bots.
struct SwissPair {
  int one = 0;
  int other = 0;
};

/// The next round of a Swiss, from each bot's points and the pairs of all earlier rounds.
/// Nobody gets a second bye before all have had one, and there are as few rematches as can be.
std::vector<SwissPair> pair_swiss_round(std::span<const double> points,
                                        std::span<const SwissPair> history);

}  // namespace congkak::arena
