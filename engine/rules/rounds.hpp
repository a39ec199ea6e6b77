#pragma once

// Internal to the engine. A bot should include <congkak/rules.hpp>.

#include "engine/rules/state.hpp"

namespace congkak {

/// Who chooses at the start of a game, and after a drawn round.
constexpr Turn opening_turn(const Rules& rules) {
  return rules.opening == Opening::simultaneous ? Turn::both : Turn::south;
}

/// Moves each row's seeds to its owner's home.
void clear_rows(State& state);

/// After clear_rows: refills the rows for the next round, or ends the game.
void begin_next_round(State& state);

/// After an ordinary turn that has emptied a row: makes the pass or ends the round, if either is
/// due. Returns who passed.
std::optional<Seat> settle_with_empty_row(State& state);

}  // namespace congkak
