#pragma once

// Internal to the engine. A bot should include <congkak/rules.hpp>.

#include <cstdint>
#include <vector>

#include "engine/rules/state.hpp"

namespace congkak {

/// Random legal steps from the start, without passes, after which the game is not over. On a tiny
/// board, games may end in fewer than `steps`. The longest opening that was tried is then given.
std::vector<Step> random_opening(const Rules& rules, int steps, std::uint64_t seed);

}  // namespace congkak
