#pragma once

#include <cstdint>
#include <unordered_set>
#include <vector>

#include "engine/search/knowledge.hpp"

namespace congkak::search {

/// A sequence of random openings that are not simply won: the solver proves a draw, or finds no win
/// for either player within kNodes. No two lead to the same position or to its mirror, until there
/// are kMost or no more can be found; then the sequence repeats. It depends only on its arguments.
class BalancedOpenings {
 public:
  static constexpr std::uint64_t kNodes = 2000;
  static constexpr std::size_t kMost = 4096;

  BalancedOpenings(const Rules& rules, int steps, std::uint64_t seed);

  /// Legal steps, without passes, after which the game is not over. Finds all the earlier ones too.
  /// Where no opening is balanced it is the closest that was found, which may be shorter.
  std::vector<Step> at(std::uint64_t index);

 private:
  bool find_another();

  Rules rules_;
  int steps_;
  Random random_;
  Knowledge knowledge_{std::size_t{1} << 20U};
  std::vector<std::vector<Step>> found_;
  std::unordered_set<State, StateHash> tried_;
  bool dry_ = false;
};

}  // namespace congkak::search
