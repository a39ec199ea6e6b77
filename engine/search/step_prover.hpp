#pragma once

#include <cstdint>

#include "engine/rules/successors.hpp"
#include "engine/search/budget.hpp"
#include "engine/search/knowledge.hpp"

namespace congkak::search {

/// Answers the same question as TurnProver, for games without relays. Chains of extra turns are
/// short there, and many orders of the same steps lead to one position. So this searches step by
/// step, depth first, and relies on the table to meet each position only once. A long search also
/// fills the endgame table, and stops at the positions that it covers.
class StepProver {
 public:
  /// Threads on the same proof pass different values of `order_seed`, to vary their move order.
  StepProver(Knowledge& knowledge, Budget& budget, unsigned order_seed)
      : table_(knowledge.turns()),
        endgames_(knowledge.endgames()),
        budget_(budget),
        order_seed_(order_seed) {}

  /// Whether the chooser can take `target` of the seeds in the holes. A result of `target` or more
  /// is a lower bound on the gain, and any other an upper bound. It is meaningless if the budget is
  /// exhausted.
  int takes(const State& state, int target);

 private:
  struct Question {
    const State& state;
    ProofTable::Key key;
    int seeds = 0;  ///< In the holes.
    int target = 0;
    int depth = 0;  ///< Steps from the start of the search.
  };

  /// Looks the question up in the proof table, or else searches and stores the result.
  int answer(const Question& question);
  int try_steps(const Question& question);

  ProofTable& table_;
  EndgameTable& endgames_;
  Budget& budget_;
  unsigned order_seed_;
  Sower sower_;
  std::uint64_t searched_ = 0;  ///< Nodes, without those of the endgame table.
};

}  // namespace congkak::search
