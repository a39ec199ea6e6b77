#pragma once

// Internal to the engine. A bot should include <congkak/rules.hpp>.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

#include "engine/rules/rounds.hpp"
#include "engine/rules/state.hpp"

namespace congkak {

/// Something that happens to one player within a step.
struct Event {
  enum class Kind : std::uint8_t { lift, drop, relay, capture, again, stop, pass };

  Kind kind = Kind::drop;
  Seat seat = Seat::south;
  int cell = 0;   ///< Where it happens; for a pass, the player's home.
  int seeds = 0;  ///< How many are lifted, dropped or captured.
};

/// The points within a step at which a watcher is shown the board.
enum class Moment : std::uint8_t { lifted, dropped, landed, round_over, settled };

/// A watcher that does nothing, for when only the outcome of a step matters.
struct Unwatched {
  static void event(const Event& /*event*/) {}
  static void moment(Moment /*moment*/, const State& /*state*/, const PerSeat<Hand>& /*hands*/) {}
};

/// Whether the seed that makes a capture goes home too, when the facing hole holds `facing`.
constexpr bool takes_last_seed(Capture rule, int facing) {
  return rule == Capture::always || (rule == Capture::both && facing > 0);
}

/// Where a hand of `seat` goes from `cell`. Burnt holes are the first of a row, so they are skipped
/// on entering it.
constexpr std::uint8_t cell_after(const State& state, Seat seat, int cell) {
  const Seat other = opponent(seat);
  int next = cell + 1;
  if (cell == state.home_cell(seat)) {
    next = state.cell_of(other, state.burnt[other] + 1);
  } else if (next == state.home_cell(other)) {
    next = state.cell_of(seat, state.burnt[seat] + 1);
  }
  return static_cast<std::uint8_t>(next);
}

/// Drops the next `seeds` seeds of `hand`, at least one, and returns the cell of the last.
int drop_at_once(State& state, Seat seat, Hand& hand, int seeds);

/// The rules of one step, tick by tick. An ordinary turn is the same process with one hand.
/// Use State::play, or trace_step to watch.
template <typename Watcher>
class Sowing {
 public:
  Sowing(State& state, Watcher& watcher) : state_(state), watcher_(watcher) {}

  /// Returns who had to pass after the step, if anyone.
  std::optional<Seat> play(Step step) {
    const bool ordinary = state_.phase() == Phase::turn;
    if (state_.phase() == Phase::race) {
      hands_[opponent(state_.chooser())] = std::exchange(state_.hand, {});
    }
    for (const Seat seat : kSeats) {
      if (step.hole(seat) != 0) lift(seat, state_.cell_of(seat, step.hole(seat)), Kind::lift);
    }
    show(Moment::lifted);
    if (ordinary) {
      const Seat seat = step.seat();
      settle(sow_alone(seat) == Landing::home ? turn_of(seat) : turn_of(opponent(seat)));
    } else {
      sow_together();
    }
    show(Moment::settled);
    return passer_;
  }

  /// Gives the turn to `due`, unless the round is over or that player must pass. Returns who
  /// passed.
  std::optional<Seat> settle(Turn due) {
    const PerSeat<bool> stocked{has_seeds(Seat::south), has_seeds(Seat::north)};
    if (stocked.south && stocked.north) {
      state_.turn = due;
    } else if (stocked.south == stocked.north || empty_row_ends_round(due)) {
      clear_rows(state_);
      show(Moment::round_over);
      begin_next_round(state_);
    } else {
      const Seat empty = stocked.south ? Seat::north : Seat::south;
      state_.turn = turn_of(opponent(empty));
      if (due == turn_of(empty)) {
        passer_ = empty;
        watcher_.event({Kind::pass, empty, state_.home_cell(empty)});
      }
    }
    return passer_;
  }

 private:
  using Kind = Event::Kind;
  enum class Landing : std::uint8_t { in_flight, home, relay, capture, dead };

  /// Whether the round ends while exactly one row is empty.
  bool empty_row_ends_round(Turn due) const {
    const Seat empty = has_seeds(Seat::south) ? Seat::north : Seat::south;
    return state_.rules.end == RoundEnd::side_empty ||
           (state_.rules.end == RoundEnd::mover_empty && due == turn_of(empty));
  }

  /// Ticks with two hands, until someone is to choose or both have stopped.
  void sow_together() {
    PerSeat<Landing> landing;
    do {
      landing = tick_together();
    } while (hands_.south.seeds > 0 && hands_.north.seeds > 0);

    PerSeat<bool> chooses;
    for (const Seat seat : kSeats)
      chooses[seat] = landing[seat] == Landing::home && has_seeds(seat);

    for (const Seat flying : kSeats) {
      if (hands_[flying].seeds == 0) continue;
      const Seat waiting = opponent(flying);
      if (chooses[waiting]) {
        state_.turn = turn_of(waiting);
        state_.hand = hands_[flying];
      } else {
        const bool again = sow_alone(flying) == Landing::home && has_seeds(flying);
        settle(turn_of(again ? flying : waiting));
      }
      return;
    }
    if (chooses.south == chooses.north) {
      settle(Turn::both);
    } else {
      settle(chooses.south ? Turn::south : Turn::north);
    }
  }

  PerSeat<Landing> tick_together() {
    const int ticks = std::min(hands_.south.seeds, hands_.north.seeds);
    const PerSeat<int> cell{advance(Seat::south, ticks), advance(Seat::north, ticks)};
    show(Moment::dropped);
    PerSeat<Landing> landing{judge(Seat::south, cell.south), judge(Seat::north, cell.north)};
    if (landing.south == Landing::in_flight && landing.north == Landing::in_flight) return landing;

    if (cell.south == cell.north && landing.south == landing.north) {
      landing[opponent(state_.owner_of(cell.south))] = Landing::dead;
    }
    const bool mutual = landing.south == Landing::capture && landing.north == Landing::capture &&
                        state_.facing_cell(cell.south) == cell.north;
    for (const Seat seat : kSeats) {
      if (landing[seat] != Landing::capture) resolve(seat, cell[seat], landing[seat]);
    }
    for (const Seat seat : kSeats) {
      if (mutual) {
        bank(seat, cell[seat], std::exchange(state_.cells[cell[seat]], 0));
      } else if (landing[seat] == Landing::capture) {
        resolve(seat, cell[seat], landing[seat]);
      }
    }
    show(Moment::landed);
    return landing;
  }

  /// Ticks with one hand, through all its relays.
  Landing sow_alone(Seat seat) {
    Landing landing = Landing::in_flight;
    while (hands_[seat].seeds > 0) {
      const int cell = advance(seat, hands_[seat].seeds);
      show(Moment::dropped);
      if (hands_[seat].seeds > 0) continue;
      landing = judge(seat, cell);
      resolve(seat, cell, landing);
      show(Moment::landed);
    }
    return landing;
  }

  Landing judge(Seat seat, int cell) const {
    if (hands_[seat].seeds > 0) return Landing::in_flight;
    if (cell == state_.home_cell(seat)) return Landing::home;
    if (state_.cells[cell] > 1) return state_.rules.relay ? Landing::relay : Landing::dead;
    const bool may_capture = !state_.rules.lap || hands_[seat].lapped;
    return state_.owner_of(cell) == seat && may_capture ? Landing::capture : Landing::dead;
  }

  void resolve(Seat seat, int cell, Landing landing) {
    switch (landing) {
      case Landing::in_flight: break;
      case Landing::home: watcher_.event({Kind::again, seat, cell}); break;
      case Landing::relay: lift(seat, cell, Kind::relay); break;
      case Landing::capture: capture(seat, cell); break;
      case Landing::dead: watcher_.event({Kind::stop, seat, cell}); break;
    }
  }

  void capture(Seat seat, int cell) {
    int taken = std::exchange(state_.cells[state_.facing_cell(cell)], 0);
    if (takes_last_seed(state_.rules.capture, taken)) taken += std::exchange(state_.cells[cell], 0);
    bank(seat, cell, taken);
  }

  void bank(Seat seat, int cell, int taken) {
    state_.cells[state_.home_cell(seat)] += static_cast<std::uint8_t>(taken);
    watcher_.event({taken > 0 ? Kind::capture : Kind::stop, seat, cell, taken});
  }

  void lift(Seat seat, int cell, Kind kind) {
    Hand& hand = hands_[seat];
    hand.seeds = std::exchange(state_.cells[cell], 0);
    hand.next = cell_after(state_, seat, cell);
    watcher_.event({kind, seat, cell, hand.seeds});
  }

  /// Returns the cell of the last seed dropped. Drops one seed if there is a watcher, and otherwise
  /// all `ticks` seeds up to the next landing.
  int advance(Seat seat, [[maybe_unused]] int ticks) {
    if constexpr (std::is_same_v<Watcher, Unwatched>) {
      const int cell = drop_at_once(state_, seat, hands_[seat], ticks);
      hands_[seat].next = cell_after(state_, seat, cell);
      return cell;
    } else {
      return drop(seat);
    }
  }

  /// Drops one seed and returns its cell.
  int drop(Seat seat) {
    Hand& hand = hands_[seat];
    const int cell = hand.next;
    ++state_.cells[cell];
    --hand.seeds;
    hand.lapped |= state_.rules.lap && cell == state_.home_cell(seat);
    hand.next = cell_after(state_, seat, cell);
    watcher_.event({Kind::drop, seat, cell, 1});
    return cell;
  }

  bool has_seeds(Seat seat) const { return !state_.legal(seat).empty(); }
  void show(Moment moment) { watcher_.moment(moment, state_, hands_); }

  State& state_;
  Watcher& watcher_;
  PerSeat<Hand> hands_;
  std::optional<Seat> passer_;
};

}  // namespace congkak
