#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string_view>

#include "engine/rules/state.hpp"

namespace congkak::arena {

/// What can happen in a step, one for each clause of docs/rules.md, the plainest first.
enum class Situation : std::uint8_t {
  home,
  stop,
  relay,
  no_relay,
  capture,
  empty_capture,
  past_their_home,
  one_lap,
  over_a_lap,
  two_laps,
  no_lap_yet,
  pass,
  pass_after_home,
  game_over,
  draw,
  rows_cleared,
  empty_row_waits,
  blind,
  race,
  race_follows,
  blind_follows,
  turn_follows,
  relay_by_other_hand,
  same_hole,
  facing_captures,
  both_stop,
  home_with_empty_row,
  next_round,
  level_round,
  too_few_seeds,
  past_burnt,
  facing_burnt,
};

inline constexpr auto kSituationNames = std::to_array<std::string_view>({"home",
                                                                         "stop",
                                                                         "relay",
                                                                         "no-relay",
                                                                         "capture",
                                                                         "empty-capture",
                                                                         "past-their-home",
                                                                         "one-lap",
                                                                         "over-a-lap",
                                                                         "two-laps",
                                                                         "no-lap-yet",
                                                                         "pass",
                                                                         "pass-after-home",
                                                                         "game-over",
                                                                         "draw",
                                                                         "rows-cleared",
                                                                         "empty-row-waits",
                                                                         "blind",
                                                                         "race",
                                                                         "race-follows",
                                                                         "blind-follows",
                                                                         "turn-follows",
                                                                         "relay-by-other-hand",
                                                                         "same-hole",
                                                                         "facing-captures",
                                                                         "both-stop",
                                                                         "home-with-empty-row",
                                                                         "next-round",
                                                                         "level-round",
                                                                         "too-few-seeds",
                                                                         "past-burnt",
                                                                         "facing-burnt"});

struct WatchedStep {
  State after;
  std::bitset<kSituationNames.size()> situations;
  int seeds_dropped = 0;
};

/// Plays a legal step.
WatchedStep watch_step(const State& before, Step step);

}  // namespace congkak::arena
