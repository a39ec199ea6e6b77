#include "engine/rules/state.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "engine/rules/sowing.hpp"

namespace congkak {

State::State(const Rules& game_rules) : rules(game_rules), turn(opening_turn(game_rules)) {
  for (const Seat seat : kSeats) {
    std::fill_n(cells.begin() + cell_of(seat, 1), rules.holes, rules.seeds);
  }
}

std::optional<Seat> State::play(Step step) {
  assert(is_legal(step));
  [[maybe_unused]] const State before = *this;
  Unwatched unwatched;
  const auto passer = Sowing(*this, unwatched).play(step);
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
