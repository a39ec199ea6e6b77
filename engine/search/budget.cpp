#include "engine/search/budget.hpp"

#include <algorithm>

namespace congkak::search {

Limits Budget::part(double share) const {
  Limits part = limits_;
  if (part.nodes != kNoNodeLimit) {
    const std::uint64_t left = limits_.nodes - std::min(nodes_, limits_.nodes);
    if (share < 1) {
      part.nodes = static_cast<std::uint64_t>(static_cast<double>(left) * share);
    } else {
      part.nodes = left;
    }
  }
  if (part.deadline) {
    const auto now = Clock::now();
    part.deadline =
        now + std::chrono::duration_cast<Clock::duration>((*part.deadline - now) * share);
  }
  return part;
}

bool Budget::look() {
  // Well under a millisecond of search, and far more than a reading of the clock.
  constexpr std::uint64_t kNodesBetweenLooks = 128;
  exhausted_ = exhausted_ || nodes_ >= limits_.nodes || (must_stop_ && must_stop_(nodes_)) ||
               (limits_.deadline && Clock::now() >= *limits_.deadline);
  if (!exhausted_) next_look_ = std::min(limits_.nodes, nodes_ + kNodesBetweenLooks);
  return !exhausted_;
}

}  // namespace congkak::search
