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
/// where UCT would settle on a pure strategy that an opponent can exploit. A node of the budget is
/// one walk down the tree with its random playout. Walks go in waves, whose playouts are played
/// together; until then each already counts as a visit, which spreads the wave.
class MonteCarlo {
 public:
  /// Its `depth` is the longest walk, and its `score` the mean result in percent, from -100 to 100.
  Advice advise(const State& state, Seat seat, Goal goal, Budget& budget, Random& random);

  /// After `advise` at a blind choice: the strategy of `seat` over its legal holes.
  Mix strategy(Seat seat) const;

 private:
  struct Node {
    int first_child = 0;        ///< 0 until expanded. Children are in the order of for_each_step.
    std::uint16_t regrets = 0;  ///< In `regrets_`, at a blind choice.
    std::uint16_t awaited = 0;  ///< Walks through it whose playouts are still to come.
    std::uint32_t visits = 0;
    float mean = 0;  ///< South's result, from -1 to 1.
  };
  struct Learner {
    Mix regret{};
    Mix played{};  ///< The sum of its strategies, whose average tends to an equilibrium.

    int choose(int choices, Random& random);
  };
  /// One node on a walk's way.
  struct Visit {
    int node = 0;
    int leaf = 0;  ///< In `leaves_`.
    /// At a blind choice: how many holes each had, and which of them it took.
    PerSeat<int> choices;
    PerSeat<int> chosen;
  };

  /// Walks down to a leaf, and adds the way to `visits_` and the leaf to `leaves_`.
  void walk(State state);
  /// These two play the step, and return the child's place among its siblings.
  int walk_choice(const Node& node, State& state);
  int walk_blind(const Node& node, State& state, Visit& visit);
  /// Plays out `leaves_`, and credits each result to the nodes on its way.
  void finish_wave();
  void learn_regrets(const Visit& visit, double result);
  bool expand(int index, const State& state);
  double result_of(const State& state) const;

  std::vector<Node> nodes_;
  std::vector<PerSeat<Learner>> regrets_;
  std::vector<Visit> visits_;
  std::vector<State> leaves_;
  Playouts playouts_;
  Random random_;
  Finish finish_;
  int deepest_ = 0;
};

}  // namespace congkak::search
