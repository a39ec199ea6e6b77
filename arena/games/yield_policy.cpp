#include "arena/games/yield_policy.hpp"

#include <algorithm>

namespace congkak::arena {

bool YieldPolicy::is_due() {
  if (resting_ == 0) return true;
  --resting_;
  return false;
}

void YieldPolicy::note(std::chrono::nanoseconds took) {
  if (took >= kSlow) {
    resting_ = next_rest_;
    next_rest_ = std::min(4 * next_rest_, kLongestRest);
    quick_in_a_row_ = 0;
    return;
  }
  quick_in_a_row_ = (quick_in_a_row_ + 1) % kCalm;
  if (quick_in_a_row_ % kPollEvery == 0) resting_ = 1;
  if (quick_in_a_row_ == 0) next_rest_ = kShortestRest;
}

}  // namespace congkak::arena
