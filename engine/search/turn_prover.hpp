#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/rules/successors.hpp"
#include "engine/search/budget.hpp"
#include "engine/search/proof_table.hpp"

namespace congkak::search {

/// Proves or refutes, for an ordinary turn in the last round, that the chooser can take a target
/// number of the seeds that are still in the holes.
///
/// It searches whole turns. A chain (the tree of steps that earn another turn) is explored by
/// largest gain first, which usually reaches the target before the opponent moves. Otherwise the
/// ends of the chain, where the turn passes, are tried best first by a recursive search for the
/// opponent.
class TurnProver {
 public:
  /// Threads on the same proof pass different values of `order_seed`, to vary their move order.
  TurnProver(ProofTable& table, Budget& budget, unsigned order_seed)
      : table_(table), budget_(budget), order_seed_(order_seed) {}

  /// A result of `target` or more is a lower bound on the chooser's gain, and any other an upper
  /// bound. It is meaningless if the budget is exhausted, but the table then holds the best line
  /// found.
  int takes(const State& state, int target);

 private:
  struct Link {
    State state;
    int parent = 0;  ///< An index into `links_`, or -1 at the root.
  };
  struct Ranked {
    int rank = 0;
    int link = 0;

    auto operator<=>(const Ranked&) const = default;
  };
  /// One call of `takes`. Its links and ends are the tail of `links_` and `ends_`.
  struct Chain {
    Seat seat = Seat::south;
    int home = 0;   ///< The seeds in the chooser's home at the start.
    int seeds = 0;  ///< In the holes, at the start.
    int target = 0;
    int least = 0;       ///< The largest gain proved so far.
    int best_link = -1;  ///< The link whose step achieves `least`.
    int most = 0;        ///< An upper bound on the gain of the refuted ends.

    bool succeeded() const { return least >= target; }
    void raise_lower_bound(int total, int link) {
      if (total <= least) return;
      least = total;
      best_link = link;
    }
  };

  void explore(Chain& chain, int first_link);
  void expand(Chain& chain, int link);
  /// Adds `next` to `open_` or `ends_`, unless it is a repeat or the table already decides it.
  void classify(Chain& chain, int parent, const State& next, const ProofTable::Key& key);
  void try_ends(Chain& chain, std::size_t first_end);

  ProofTable& table_;
  Budget& budget_;
  unsigned order_seed_;
  Sower sower_;
  Successors successors_;
  std::vector<Link> links_;
  std::vector<Ranked> open_;  ///< A heap of the links where the chooser chooses again.
  std::vector<Ranked> ends_;
  /// A lossy hash set of the current chain's positions, to skip transpositions.
  std::vector<std::uint64_t> seen_ = std::vector<std::uint64_t>(4096);
  std::uint64_t chain_salt_ = 0;
};

}  // namespace congkak::search
