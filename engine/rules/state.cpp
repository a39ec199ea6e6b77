#include "engine/rules/state.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "engine/rules/handful.hpp"
#include "engine/rules/sowing.hpp"

namespace congkak {
namespace {

[[gnu::noinline]] std::optional<Seat> play_two_hands(State& state, Step step) {
  Unwatched unwatched;
  return Sowing(state, unwatched).play(step);
}

/// The ordinary turn, which is nearly every step of a search, with the board kept in registers.
template <int kVectors>
std::optional<Seat> play_one_hand(State& state, Step step) {
  using Board = Lanes<kVectors>;
  const Rules rules = state.rules;
  const Seat seat = state.chooser();
  const Route<kVectors> route(state, seat);
  const int row = static_cast<int>(seat) * (rules.holes + 1);
  const int home = row + rules.holes;
  const int lifted = row + step.hole(seat) - 1;
  const int home_before = state.cells[home];

  Board board = Board::of(state).without(lifted);
  const int place = route.place_of(lifted) + 1;
  const int seeds = state.cells[lifted];
  const int last = rules.relay ? route.relay(state, board, place, seeds, home)
                               : route.cell_at(route.sow(state, board, place, seeds));
  board.store(state);
  if (last >= row && last < home && (rules.relay || state.cells[last] == 1) &&
      (!rules.lap || state.cells[home] != home_before)) {
    const int facing = 2 * rules.holes - last;
    const int own = takes_last_seed(rules.capture, state.cells[facing]) ? 1 : 0;
    board = board.without(facing) + Board::between(last, last + own) +
            (Board::filled(state.cells[facing] + own) & Board::between(home, home + 1));
    board.store(state);
  }
  state.turn = static_cast<Turn>(static_cast<int>(seat) ^ static_cast<int>(last != home));
  if ((board & Board::before(rules.holes)).any() &&
      (board & Board::between(rules.holes + 1, 2 * rules.holes + 1)).any()) {
    return std::nullopt;
  }
  return settle_with_empty_row(state);
}

std::optional<Seat> play_step(State& state, Step step) {
  if (state.phase() != Phase::turn) return play_two_hands(state, step);
  return fits_one_vector(state.rules) ? play_one_hand<1>(state, step)
                                      : play_one_hand<2>(state, step);
}

}  // namespace

State::State(const Rules& game_rules) : rules(game_rules), turn(opening_turn(game_rules)) {
  for (const Seat seat : kSeats) {
    std::fill_n(cells.begin() + cell_of(seat, 1), rules.holes, rules.seeds);
  }
}

std::optional<Seat> State::play(Step step) {
  assert(is_legal(step));
  [[maybe_unused]] const State before = *this;
  const auto passer = play_step(*this, step);
  assert(total_seeds() == before.total_seeds());
  return passer;
}

int State::seeds_in_row(Seat seat) const {
  return std::accumulate(cells.begin() + cell_of(seat, 1), cells.begin() + home_cell(seat), 0);
}

int State::total_seeds() const {
  return std::accumulate(cells.begin(), cells.end(), int{hand.seeds});
}

bool State::is_legal(Step step) const {
  return !over() && !step.is_pass() && std::ranges::all_of(kSeats, [&](Seat seat) {
    return to_choose(seat) ? legal(seat).contains(step.hole(seat)) : step.hole(seat) == 0;
  });
}

std::optional<Seat> State::leader() const {
  if (home(Seat::south) == home(Seat::north)) return std::nullopt;
  return home(Seat::south) > home(Seat::north) ? Seat::south : Seat::north;
}

}  // namespace congkak
