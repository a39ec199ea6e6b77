#include "arena/reports/cases/situations.hpp"

#include <utility>

#include "engine/rules/sowing.hpp"

namespace congkak::arena {
namespace {

class SituationWatcher {
 public:
  explicit SituationWatcher(const State& before) : before_(before) {}

  WatchedStep play(Step step) {
    State state = before_;
    const auto passer = Sowing(state, *this).play(step);
    note(Situation::pass, passer.has_value());
    note(Situation::pass_after_home, passer && came_home_[*passer]);
    note(Situation::empty_row_waits, state.rules.end == RoundEnd::mover_empty &&
                                         state.phase() == Phase::turn &&
                                         state.legal(opponent(state.chooser())).empty());
    note(Situation::blind, before_.phase() == Phase::blind);
    note(Situation::race, before_.phase() == Phase::race);
    note(Situation::game_over, state.over());
    note(Situation::draw, state.over() && !state.leader());
    note(Situation::too_few_seeds, state.over() && state.round < state.rules.rounds);
    note(Situation::next_round, state.round > before_.round);
    note(Situation::level_round, state.round > before_.round && !round_had_leader_);
    if (before_.phase() != Phase::turn && state.round == before_.round) {
      note(Situation::race_follows, state.phase() == Phase::race);
      note(Situation::blind_follows, state.phase() == Phase::blind);
      note(Situation::turn_follows, state.phase() == Phase::turn);
    }
    watched_.after = state;
    return watched_;
  }

  void event(const Event& event) {
    if (event.kind == Event::Kind::drop) {
      dropped_[event.seat] = event.cell;
      ++watched_.seeds_dropped;
    } else if (event.kind == Event::Kind::lift || event.kind == Event::Kind::relay) {
      const int lap = 2 * before_.rules.holes + 1 - before_.burnt.south - before_.burnt.north;
      note(Situation::one_lap, event.seeds == lap);
      note(Situation::over_a_lap, event.seeds > lap);
      note(Situation::two_laps, event.seeds >= 2 * lap);
    }
  }

  void moment(Moment moment, const State& state, const PerSeat<Hand>& hands) {
    if (moment == Moment::dropped) after_drops(state, hands, std::exchange(dropped_, {}));
    if (moment == Moment::landed) {
      seeds_in_rows_ = state.seeds_in_row(Seat::south) + state.seeds_in_row(Seat::north);
      for (const Seat seat : kSeats) {
        note(Situation::home_with_empty_row,
             before_.phase() != Phase::turn && came_home_[seat] && state.legal(seat).empty());
      }
    }
    if (moment == Moment::round_over) {
      note(Situation::rows_cleared, seeds_in_rows_ > 0);
      round_had_leader_ = state.leader().has_value();
    }
  }

 private:
  void after_drops(const State& state, const PerSeat<Hand>& hands,
                   const PerSeat<std::optional<int>>& cells) {
    PerSeat<std::optional<Situation>> landings;
    for (const Seat seat : kSeats) {
      const auto& cell = cells[seat];
      if (!cell) continue;
      const Seat owner = state.owner_of(*cell);
      note(Situation::past_burnt,
           state.burnt[owner] > 0 && state.hole_of(*cell) == state.burnt[owner] + 1);
      note(Situation::past_their_home,
           hands[seat].seeds > 0 && *cell + 1 == state.home_cell(opponent(seat)));
      if (hands[seat].seeds > 0) continue;
      const Situation landing = landing_of(state, seat, *cell, hands[seat]);
      note(landing, true);
      landings[seat] = landing;
      came_home_[seat] = landing == Situation::home;
      note(Situation::relay_by_other_hand,
           landing == Situation::relay && cells.south == cells.north && state.cells[*cell] == 2);
    }
    if (!landings.south || !landings.north) return;
    const auto stops = [](Situation landing) {
      return landing != Situation::home && landing != Situation::relay;
    };
    note(Situation::same_hole, cells.south == cells.north);
    note(Situation::both_stop, stops(*landings.south) && stops(*landings.north));
    note(Situation::facing_captures, landings.south == Situation::capture &&
                                         landings.north == Situation::capture &&
                                         state.facing_cell(cells.south.value_or(0)) == cells.north);
  }

  static Situation landing_of(const State& state, Seat seat, int cell, const Hand& hand) {
    if (cell == state.home_cell(seat)) return Situation::home;
    if (state.cells[cell] > 1) return state.rules.relay ? Situation::relay : Situation::no_relay;
    if (state.owner_of(cell) != seat) return Situation::stop;
    if (state.rules.lap && !hand.lapped) return Situation::no_lap_yet;
    const int facing = state.facing_cell(cell);
    if (state.hole_of(facing) <= state.burnt[opponent(seat)]) return Situation::facing_burnt;
    return state.cells[facing] > 0 ? Situation::capture : Situation::empty_capture;
  }

  void note(Situation situation, bool happened) {
    if (happened) watched_.situations.set(static_cast<std::size_t>(situation));
  }

  State before_;
  WatchedStep watched_;
  PerSeat<std::optional<int>> dropped_;  ///< Where each hand dropped a seed in this tick.
  PerSeat<bool> came_home_;              ///< The hand last landed in its home.
  int seeds_in_rows_ = 0;
  bool round_had_leader_ = false;
};

}  // namespace

WatchedStep watch_step(const State& before, Step step) {
  return SituationWatcher(before).play(step);
}

}  // namespace congkak::arena
