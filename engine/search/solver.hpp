#pragma once

#include <cstdint>

#include "engine/search/bounds.hpp"
#include "engine/search/budget.hpp"
#include "engine/search/knowledge.hpp"
#include "engine/search/step_prover.hpp"
#include "engine/search/turn_prover.hpp"

namespace congkak::search {

/// One of several ways to a proof is usually far cheaper than the rest. So each is tried with this
/// node limit, which is multiplied by kRationGrowth whenever none has succeeded.
inline constexpr std::uint64_t kFirstRation = 64;
inline constexpr std::uint64_t kRationGrowth = 4;

constexpr std::uint64_t next_ration(std::uint64_t ration) {
  return ration < kNoNodeLimit / kRationGrowth ? ration * kRationGrowth : ration;
}

/// Proves the values of states in their last round, on one thread.
class Solver {
 public:
  Solver(Knowledge& knowledge, Goal goal, Budget& budget, unsigned order_seed = 0)
      : knowledge_(knowledge),
        goal_(goal),
        budget_(budget),
        turn_prover_(knowledge.turns(), budget, order_seed),
        step_prover_(knowledge, budget, order_seed) {}

  /// Bounds on the value for `seat` that settle `window`, or else the best that the budget allows.
  Bounds value(const State& state, Seat seat, const Bounds& window = {});
  /// The same without any search.
  Bounds known(const State& state, Seat seat) const;
  /// The value for `seat` if it takes no more seeds.
  double worst(const State& state, Seat seat) const;
  /// At a blind choice, proves only the matrix entries needed for both seats' optimal strategies.
  void prove_strategies(const State& state) { blind_value(state, {}, {}); }
  /// In a race or an ordinary turn, a hole proved to be worth `at_least` to the chooser, or 0.
  int hole_worth(const State& state, double at_least);

  Goal goal() const { return goal_; }
  Budget& budget() const { return budget_; }

 private:
  // These narrow `bounds`, which are for State::chooser.
  Bounds turn_value(const State& state, Bounds bounds, const Bounds& window);
  Bounds race_value(const State& state, Bounds bounds, const Bounds& window);
  Bounds blind_value(const State& state, Bounds bounds, const Bounds& window);

  /// The value for `seat` if it takes `gain` of the `seeds` that are not yet home.
  Bounds worth(const State& state, Seat seat, int seeds, const GainBounds& gain) const;

  Knowledge& knowledge_;
  Goal goal_;
  Budget& budget_;
  TurnProver turn_prover_;
  StepProver step_prover_;
};

}  // namespace congkak::search
