#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "arena/ratings/fit.hpp"
#include "arena/ratings/rough_fit.hpp"

namespace congkak::arena {

/// Two bots that could play each other.
struct Candidate {
  Link results;           ///< Their games that count.
  double underway = 0;    ///< Games whose outcomes are still to come.
  std::int64_t room = 0;  ///< How often they may be picked.
};

struct PlanRequest {
  int picks = 1;
  double games_per_pick = 2;
  /// For each bot, whether its rating must get more precise even where its rank is clear.
  std::vector<bool> lagging;
  /// For each bot, if they are part of a larger field. The candidates' results are in it already.
  std::vector<RoughStrength> known;
};

/// The candidates whose next games would teach most about the ranking, as indexes. One may be
/// picked more than once. There are fewer picks only if no candidate has room.
std::vector<std::size_t> most_informative(std::span<const Candidate> candidates,
                                          const PlanRequest& request);

}  // namespace congkak::arena
