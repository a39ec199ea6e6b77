#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/search/alphabeta.hpp"
#include "engine/search/budget.hpp"
#include "engine/search/matrix_game.hpp"

namespace congkak::search {

/// Monte Carlo tree search: UCT where one player chooses, and regret matching at a blind choice,
/// where UCT would settle on a pure strategy that an opponent can exploit. A node of the budget is
/// one walk down the tree with its random playout.
class MonteCarlo {
 public:
  /// Its `depth` is the longest walk, and its `score` the mean result in percent, from -100 to 100.
  Advice advise(const State& state, Seat seat, Goal goal, Budget& budget, Random& random);

  /// After `advise` at a blind choice: the strategy of `seat` over its legal holes.
  Mix strategy(Seat seat) const;

 private:
  struct Node {
    int first_child = 0;  ///< 0 until expanded. Children are in the order of for_each_step.
    int regrets = -1;     ///< In `regrets_`, at a blind choice.
    std::uint32_t visits = 0;
    float mean = 0;  ///< South's result, from -1 to 1.
  };
  struct Learner {
    Mix regret{};
    Mix played{};  ///< The sum of its strategies, whose average tends to an equilibrium.

    int choose(int choices, Random& random);
  };

  double walk(int index, State& state, int depth);
  double walk_choice(const Node& node, State& state, int depth);
  double walk_blind(const Node& node, State& state, int depth);
  bool expand(int index, const State& state);
  double playout(State& state);
  bool is_decided(const State& state) const;

  std::vector<Node> nodes_;
  std::vector<PerSeat<Learner>> regrets_;
  Random random_;
  Goal goal_ = Goal::win;
  int total_seeds_ = 0;
  int deepest_ = 0;
};

}  // namespace congkak::search
