#pragma once

#include <cstdint>
#include <unordered_set>
#include <vector>

#include "engine/rules/random.hpp"
#include "engine/search/knowledge.hpp"

namespace congkak::search {

/// A sequence of random openings without an easy win: the solver proves a draw, or finds no win for
/// either player within kNodes. No two lead to the same position or to its mirror. The sequence
/// repeats after kMost openings, or when no more are found, and depends only on the arguments.
class BalancedOpenings {
 public:
  static constexpr std::uint64_t kNodes = 2000;
  static constexpr std::size_t kMost = 4096;

  BalancedOpenings(const Rules& rules, int steps, std::uint64_t seed);

  /// The opening at `index`: legal steps, without passes, that do not end the game. Computes all
  /// earlier openings too. If none is balanced, returns the hardest to solve, which may be shorter.
  std::vector<Step> at(std::uint64_t index);

 private:
  bool find_another();

  Rules rules_;
  int steps_;
  Random random_;
  std::vector<std::vector<Step>> found_;
  std::unordered_set<State, StateHash> tried_;
  bool exhausted_ = false;
};

}  // namespace congkak::search
