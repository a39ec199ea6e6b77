#pragma once

#include <span>
#include <vector>

#include "arena/ratings/fit.hpp"
#include "arena/ratings/pairing.hpp"

namespace congkak::arena {

/// Who has played whom. It has only the pairings with a game that counts, and points into them.
struct Network {
  Network(int bots, std::span<const Pairing> pairings);

  int bots() const { return static_cast<int>(group.size()); }

  std::vector<const Evidence*> evidence;  ///< For each link.
  std::vector<Link> links;                ///< With the prior's virtual draws.
  std::vector<int> opponents;             ///< How many each bot has had.
  std::vector<int> group;  ///< For each bot, the lowest bot that games connect it to.
};

}  // namespace congkak::arena
