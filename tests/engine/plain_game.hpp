#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/rules/rules.hpp"

namespace congkak::test {

/// The rules a second time, a seed at a time, straight from docs/rules.md. It shares only the
/// options with the engine. Sides are 0 for south and 1 for north, and holes count from 1.
struct PlainGame {
  struct Player {
    std::vector<int> row;  ///< Indexed by hole; the home is the last, and 0 is unused.
    int burnt = 0;
    int hand = 0;
    int side = 0;  ///< Where the hand was last.
    int hole = 0;
    bool lapped = false;
    bool chooses = false;
    int stopped_at = -1;  ///< The tick.

    int& home() { return row.back(); }
    int in_row() const { return std::accumulate(row.begin(), row.end() - 1, 0); }
  };

  Rules rules;
  std::array<Player, 2> players;
  int round = 1;
  int tick = 0;
  bool in_opening = false;
  bool over = false;
  int passed = -1;  ///< The side that passed after the last step.

  explicit PlainGame(const Rules& options) : rules(options) {
    for (Player& player : players) {
      player.row.assign(rules.holes + 2U, 0);
      std::fill_n(player.row.begin() + 1, rules.holes, rules.seeds);
    }
    open();
  }

  /// The hole that each side lifts, or 0.
  void play(std::array<int, 2> holes) {
    passed = -1;
    for (const int side : {0, 1}) {
      if (holes[side] == 0) continue;
      Player& player = players[side];
      player.hand = std::exchange(player.row[holes[side]], 0);
      player.side = side;
      player.hole = holes[side];
      player.lapped = player.chooses = false;
      player.stopped_at = -1;
    }
    while (!players[0].chooses && !players[1].chooses && hands() > 0) run_tick();
    if (hands() > 0) return;
    if (!in_opening) {
      const int mover = holes[0] != 0 ? 0 : 1;
      give_turn(players[mover].chooses ? mover : 1 - mover);
    } else if (players[0].chooses != players[1].chooses) {
      give_turn(players[0].chooses ? 0 : 1);
    } else if (players[0].stopped_at != players[1].stopped_at) {
      give_turn(players[0].stopped_at < players[1].stopped_at ? 0 : 1);
    } else if (players[0].in_row() > 0 && players[1].in_row() > 0) {
      open();
    } else {
      give_turn(players[0].in_row() > 0 ? 0 : 1);
    }
  }

  /// The side and hole that get the next seed of `side`'s hand.
  std::pair<int, int> next_cell(int side) const {
    int at = players[side].side;
    int hole = players[side].hole;
    do {
      if (++hole > rules.holes + 1) std::tie(at, hole) = std::pair(1 - at, 1);
    } while (hole <= players[at].burnt || (hole == rules.holes + 1 && at != side));
    return {at, hole};
  }

 private:
  int hands() const { return players[0].hand + players[1].hand; }
  int& under(const Player& player) { return players[player.side].row[player.hole]; }

  void open() {
    in_opening = rules.opening == Opening::simultaneous;
    players[0].chooses = true;
    players[1].chooses = in_opening;
  }

  void run_tick() {
    ++tick;
    std::vector<int> landed;
    for (const int side : {0, 1}) {
      Player& player = players[side];
      if (player.hand == 0) continue;
      std::tie(player.side, player.hole) = next_cell(side);
      ++under(player);
      player.lapped |= player.hole > rules.holes;
      if (--player.hand == 0) landed.push_back(side);
    }
    if (!landed.empty()) land(landed);
  }

  void land(const std::vector<int>& landed) {
    const bool same_hole = landed.size() == 2 && players[0].side == players[1].side &&
                           players[0].hole == players[1].hole;
    std::vector<int> relays;
    std::vector<int> captures;
    for (const int side : landed) {
      const Player& player = players[side];
      if (player.hole > rules.holes || (same_hole && player.side != side)) continue;
      if (under(player) > 1) {
        if (rules.relay) relays.push_back(side);
      } else if (player.side == side && (player.lapped || !rules.lap)) {
        captures.push_back(side);
      }
    }
    for (const int side : relays) players[side].hand = std::exchange(under(players[side]), 0);
    const bool facing =
        captures.size() == 2 && players[0].hole + players[1].hole == rules.holes + 1;
    for (const int side : captures) {
      Player& player = players[side];
      const int taken =
          facing ? 0 : std::exchange(players[1 - side].row[rules.holes + 1 - player.hole], 0);
      player.home() += taken;
      if (facing || rules.capture == Capture::always ||
          (rules.capture == Capture::both && taken > 0)) {
        player.home() += std::exchange(under(player), 0);
      }
    }
    for (const int side : landed) {
      Player& player = players[side];
      player.chooses = player.hole > rules.holes && (player.in_row() > 0 || !in_opening);
      if (!player.chooses && player.hand == 0) player.stopped_at = tick;
    }
  }

  void give_turn(int side) {
    in_opening = players[0].chooses = players[1].chooses = false;
    const int empty_rows = (players[0].in_row() == 0 ? 1 : 0) + (players[1].in_row() == 0 ? 1 : 0);
    if (empty_rows >= (rules.end == RoundEnd::side_empty ? 1 : 2) ||
        (rules.end == RoundEnd::mover_empty && players[side].in_row() == 0)) {
      end_round();
      return;
    }
    if (players[side].in_row() == 0) passed = std::exchange(side, 1 - side);
    players[side].chooses = true;
  }

  void end_round() {
    for (Player& player : players) {
      player.home() += player.in_row();
      std::fill(player.row.begin(), player.row.end() - 1, 0);
    }
    const int south = players[0].home();
    const int north = players[1].home();
    over = round == rules.rounds || south < rules.seeds || north < rules.seeds;
    if (over) return;
    ++round;
    for (Player& player : players) {
      for (player.burnt = rules.holes; player.burnt > 0 && player.home() >= rules.seeds;) {
        player.row[player.burnt--] = rules.seeds;
        player.home() -= rules.seeds;
      }
    }
    if (south == north) {
      open();
    } else {
      players[south < north ? 0 : 1].chooses = true;
    }
  }
};

}  // namespace congkak::test
