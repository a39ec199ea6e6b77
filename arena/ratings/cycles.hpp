#pragma once

#include <span>
#include <vector>

#include "arena/ratings/pairing.hpp"

namespace congkak::arena {

/// Rings of bots in which each beats the next, and the last the first, by more than chance
/// explains. Each is as short as its first bot allows, and no bot is in two.
std::vector<std::vector<int>> significant_cycles(int bots, std::span<const Pairing> pairings);

}  // namespace congkak::arena
