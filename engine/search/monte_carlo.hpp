#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/search/alphabeta.hpp"
#include "engine/search/budget.hpp"
#include "engine/search/matrix_game.hpp"
#include "engine/search/playouts.hpp"

namespace congkak::search {

/// Monte Carlo tree search: UCT where one player chooses, and regret matching at a blind choice,
/// where UCT would settle on a pure strategy that an opponent can exploit. One simulation (a
/// descent to a leaf and a random playout) costs one node of the budget. Playouts run in batches; a
/// pending one already counts as a visit, so that a batch spreads over the tree.
class MonteCarlo {
 public:
  /// Returns the deepest descent as `depth`, and the mean result (-100 to 100) as `score`.
  Advice advise(const State& state, Seat seat, Goal goal, Budget& budget, Random& random);

  /// After `advise` at a blind choice: the strategy of `seat` over its legal holes.
  Mix strategy(Seat seat) const;

 private:
  struct Node {
    int first_child = 0;        ///< 0 until expanded. Children are in the order of for_each_step.
    std::uint16_t regrets = 0;  ///< An index into `regrets_`, at a blind choice.
    std::uint16_t pending = 0;  ///< Simulations through this node that await their playout.
    std::uint32_t visits = 0;
    float mean = 0;  ///< South's result, from -1 to 1.
  };
  struct RegretMatcher {
    Mix regret{};
    Mix played{};  ///< The sum of its strategies, whose average tends to an equilibrium.

    int choose(int choices, Random& random);
  };
  /// One node on the path of a simulation.
  struct Visit {
    int node = 0;
    int leaf = 0;  ///< An index into `leaves_`.
    /// At a blind choice: each seat's number of legal holes, and the index of the chosen one.
    PerSeat<int> choices;
    PerSeat<int> chosen;
  };

  /// Descends to a leaf, and adds the path to `visits_` and the leaf to `leaves_`.
  void descend(State state);
  /// These two select a step, play it, and return the child's index among its siblings.
  int select_choice(const Node& node, State& state);
  int select_blind(const Node& node, State& state, Visit& visit);
  /// Plays out `leaves_`, and backs up each result along its path.
  void finish_batch();
  void learn_regrets(const Visit& visit, double result);
  bool expand(int index, const State& state);
  double result_of(const State& state) const;

  std::vector<Node> nodes_;
  std::vector<PerSeat<RegretMatcher>> regrets_;
  std::vector<Visit> visits_;
  std::vector<State> leaves_;
  Playouts playouts_;
  Random random_;
  Finish finish_;
  int deepest_ = 0;
};

}  // namespace congkak::search
