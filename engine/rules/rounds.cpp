#include "engine/rules/rounds.hpp"

#include <algorithm>

#include "engine/rules/sowing.hpp"

namespace congkak {

void clear_rows(State& state) {
  for (const Seat seat : kSeats) {
    state.cells[state.home_cell(seat)] += static_cast<std::uint8_t>(state.seeds_in_row(seat));
    std::fill_n(state.cells.begin() + state.cell_of(seat, 1), state.rules.holes, 0);
  }
}

void begin_next_round(State& state) {
  const Rules& rules = state.rules;
  if (state.round >= rules.rounds ||
      std::min(state.home(Seat::south), state.home(Seat::north)) < rules.seeds) {
    state.turn = Turn::over;
    return;
  }
  const auto leader = state.leader();
  state.turn = leader ? turn_of(opponent(*leader)) : opening_turn(rules);
  ++state.round;
  for (const Seat seat : kSeats) {
    const int filled = std::min<int>(rules.holes, state.home(seat) / rules.seeds);
    state.burnt[seat] = static_cast<std::uint8_t>(rules.holes - filled);
    std::fill_n(state.cells.begin() + state.home_cell(seat) - filled, filled, rules.seeds);
    state.cells[state.home_cell(seat)] -= static_cast<std::uint8_t>(filled * rules.seeds);
  }
}

std::optional<Seat> settle_with_empty_row(State& state) {
  Unwatched unwatched;
  return Sowing(state, unwatched).settle(state.turn);
}

}  // namespace congkak
