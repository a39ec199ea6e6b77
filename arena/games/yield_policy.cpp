#include "arena/games/yield_policy.hpp"

#include <algorithm>

namespace congkak::arena {

bool YieldPolicy::is_due() {
  if (waits_to_skip_ == 0) return true;
  --waits_to_skip_;
  return false;
}

void YieldPolicy::note(std::chrono::nanoseconds took) {
  if (took >= kSlow) {
    waits_to_skip_ = next_backoff_;
    next_backoff_ = std::min(4 * next_backoff_, kLongestBackoff);
    quick_in_a_row_ = 0;
    return;
  }
  quick_in_a_row_ = (quick_in_a_row_ + 1) % kQuickYieldsToReset;
  if (quick_in_a_row_ % kPollEvery == 0) waits_to_skip_ = 1;
  if (quick_in_a_row_ == 0) next_backoff_ = kShortestBackoff;
}

}  // namespace congkak::arena
