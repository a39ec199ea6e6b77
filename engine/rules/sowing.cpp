#include "engine/rules/sowing.hpp"

#include "engine/rules/handful.hpp"

namespace congkak {
namespace {

template <int kVectors>
int sow_from(State& state, Seat seat, int cell, int seeds) {
  const Route<kVectors> route(state, seat);
  auto board = Lanes<kVectors>::of(state);
  const int last = route.sow(state, board, route.place_of(cell), seeds);
  board.store(state);
  return route.cell_at(last);
}

}  // namespace

int drop_at_once(State& state, Seat seat, Hand& hand, int seeds) {
  const int home_before = state.home(seat);
  const int last = fits_one_vector(state.rules) ? sow_from<1>(state, seat, hand.next, seeds)
                                                : sow_from<2>(state, seat, hand.next, seeds);
  hand.seeds -= static_cast<std::uint8_t>(seeds);
  hand.lapped |= state.rules.lap && state.home(seat) != home_before;
  return last;
}

}  // namespace congkak
