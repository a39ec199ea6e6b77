#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/rules/successors.hpp"
#include "engine/search/budget.hpp"
#include "engine/search/proof_table.hpp"

namespace congkak::search {

/// Answers one question about ordinary play in a last round: can the chooser take so many of the
/// seeds that are still in the holes?
///
/// It searches whole turns. The chain of extra turns is explored richest first, which usually
/// reaches the target before the opponent has moved at all. Only if it does not are the ends of
/// the chain tried, best first, by asking the opposite question for the opponent.
class TurnProver {
 public:
  /// Threads that work on one proof stay out of each other's way by a different `skew`.
  TurnProver(ProofTable& table, Budget& budget, unsigned skew)
      : table_(table), budget_(budget), skew_(skew) {}

  /// A result of `need` or more is a lower bound on the haul, and any other an upper bound. It
  /// means nothing if the budget is exhausted, but the table then holds the richest chain found.
  int takes(const State& state, int need);

 private:
  struct Link {
    State state;
    int parent = 0;  ///< In `links_`, or -1.
  };
  struct Ranked {
    int rank = 0;
    int link = 0;

    auto operator<=>(const Ranked&) const = default;
  };
  /// One call of `takes`. Its links and ends are the tail of `links_` and `ends_`.
  struct Chain {
    Seat seat = Seat::south;
    int home = 0;   ///< The chooser's, at the start.
    int seeds = 0;  ///< In the holes, at the start.
    int need = 0;
    int least = 0;       ///< The most that is proved,
    int best_link = -1;  ///< by a step from this link.
    int most = 0;        ///< The most that the refuted ends might take.

    bool succeeded() const { return least >= need; }
    void secure(int haul, int link) {
      if (haul <= least) return;
      least = haul;
      best_link = link;
    }
  };

  void explore(Chain& chain, int first_link);
  void expand(Chain& chain, int link);
  /// Files the position after a step from `parent` as open, as an end, or as already answered.
  void file(Chain& chain, int parent, const State& next, const ProofTable::Key& key);
  void try_ends(Chain& chain, std::size_t first_end);

  ProofTable& table_;
  Budget& budget_;
  unsigned skew_;
  Sower sower_;
  Successors successors_;
  std::vector<Link> links_;
  std::vector<Ranked> open_;  ///< A heap of the links where the chooser chooses again.
  std::vector<Ranked> ends_;
  /// Some positions of the chain being explored, which many orders of the same steps reach.
  std::vector<std::uint64_t> seen_ = std::vector<std::uint64_t>(4096);
  std::uint64_t chain_salt_ = 0;
};

}  // namespace congkak::search
