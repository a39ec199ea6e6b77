#pragma once

// Internal to the engine. A bot should include <congkak/rules.hpp>.

#include <cstdint>

#include "engine/rules/state.hpp"

namespace congkak {

/// The number of sequences of exactly `depth` steps. Passes are not steps here.
std::uint64_t perft(const State& state, int depth);

}  // namespace congkak
