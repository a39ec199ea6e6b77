#pragma once

#include <span>

#include "arena/reports/output/value.hpp"
#include "engine/rules/state.hpp"

namespace congkak::arena {

/// A game of one round has about a thousand frames. Steps after this many frames are not animated.
inline constexpr std::size_t kMostFrames = 50'000;

/// For each of these legal steps, its frames as docs/web.md describes them. A pass has none.
Value::List frames_of(State state, std::span<const Step> steps);

}  // namespace congkak::arena
