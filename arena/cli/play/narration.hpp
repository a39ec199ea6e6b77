#pragma once

#include <string>

#include "engine/rules/state.hpp"

namespace congkak::arena {

/// What a legal step does, in a line for each player who sows or passes in it.
std::string narrate(const State& before, Step step, const PerSeat<std::string>& names);

}  // namespace congkak::arena
