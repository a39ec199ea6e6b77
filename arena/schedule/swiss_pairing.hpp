#pragma once

#include <span>
#include <vector>

namespace congkak::arena {

/// Two bots that meet in a round. For a bye, `other` is the number of bots.
struct Couple {
  int one = 0;
  int other = 0;
};

/// The next round of a Swiss, from each bot's points and the couples of all earlier rounds.
/// Nobody gets a second bye before all have had one, and there are as few rematches as can be.
std::vector<Couple> pair_swiss_round(std::span<const double> points,
                                     std::span<const Couple> history);

}  // namespace congkak::arena
