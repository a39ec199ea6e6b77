#pragma once

#include <algorithm>
#include <functional>
#include <unordered_map>

#include <gtest/gtest.h>

#include "engine/rules/notation.hpp"
#include "engine/search/matrix_game.hpp"
#include "engine/search/position.hpp"
#include "tests/engine/random_rules.hpp"

namespace congkak::test {

/// South's value, from every step of every state to the end: no pruning, bounds or symmetry.
class Exhaustive {
 public:
  explicit Exhaustive(Goal goal) : goal_(goal) {}

  double value(const State& state) {
    const int margin = state.home(Seat::south) - state.home(Seat::north);
    if (state.over()) return goal_ == Goal::win ? std::clamp(margin, -1, 1) : margin;
    if (const auto found = values_.find(state); found != values_.end()) return found->second;
    std::vector<double> values;
    for_each_step(state, [&](Step step) { values.push_back(value(search::after(state, step))); });
    double best = state.turn == Turn::south ? std::ranges::max(values) : std::ranges::min(values);
    if (state.turn == Turn::both) {
      search::Matrix matrix{state.legal(Seat::south).size(), state.legal(Seat::north).size()};
      for (int i = 0; i < matrix.rows * matrix.columns; ++i) {
        matrix.payoff[i / matrix.columns][i % matrix.columns] = values[i];
      }
      best = search::equilibrium(matrix).value;
    }
    return values_[state] = best;
  }

 private:
  Goal goal_;
  std::unordered_map<State, double, search::StateHash> values_;
};

/// Small boards with scattered seeds under all options, and every state of a game from each. One in
/// four has burnt holes, and one in eight is a long, nearly empty board.
inline void for_small_states(int boards,
                             const std::function<void(const State&, Goal, Exhaustive&)>& check) {
  Random random(5);
  for (int board = 0; board < boards && !testing::Test::HasFailure(); ++board) {
    const bool long_rows = board % 8 == 7;
    State state(random_rules(random, 4, 1, 1));
    if (long_rows) state.rules.holes = static_cast<std::uint8_t>(8 + random.below(3));
    state.cells = {};
    if (board % 4 == 2) state.burnt[kSeats[random.below(2)]] = 1;
    for (const Seat seat : kSeats) {
      const int usable = state.rules.holes - state.burnt[seat];
      for (int seeds = long_rows ? 2 : 3 + random.below(3); seeds > 0; --seeds) {
        ++state.cells[state.home_cell(seat) - 1 - random.below(usable)];
      }
      state.cells[state.home_cell(seat)] = static_cast<std::uint8_t>(random.below(3));
    }
    const Goal goal = random.below(2) == 0 ? Goal::win : Goal::seeds;
    Exhaustive exhaustive(goal);
    for (; !state.over(); state.play(random.step(state))) {
      SCOPED_TRACE(to_string(state.rules) + " " + to_position(state) + " for " +
                   std::string(to_string(goal)));
      check(state, goal, exhaustive);
    }
  }
}

inline State state_after(const std::string& steps, const std::string& rules = "standard") {
  return replay(State(parse_rules(rules)), parse_steps(steps)).state;
}

}  // namespace congkak::test
