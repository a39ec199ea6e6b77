#pragma once

// Internal to the engine. A bot should include <congkak/rules.hpp>.

#include <vector>

#include "engine/rules/sowing.hpp"
#include "engine/rules/state.hpp"

namespace congkak {

/// A snapshot of a step in progress.
struct Frame {
  Moment moment = Moment::lifted;
  State board;  ///< Its `turn` and `hand` mean something only at Moment::settled.
  PerSeat<Hand> hands;
  std::vector<Event> events;  ///< What happened since the frame before.
};

/// A legal step, seed by seed. The last frame holds what State::play gives.
std::vector<Frame> trace_step(State state, Step step);

}  // namespace congkak
