#pragma once

#include <chrono>

namespace congkak::arena {

/// When to wait for an answer by yielding the core to the bot. For a bot on the same core that
/// answers at once, that saves the sleep in the poller and the wake-up from it. But if other work
/// wants the core, a yield gives a whole time slice away, so the policy backs off after each slow
/// yield.
class YieldPolicy {
 public:
  static constexpr std::chrono::microseconds kSlow{500};
  /// One wait in this many goes to the poller, which alone sees the other pipes and a stop.
  static constexpr int kPollEvery = 64;
  /// This many quick yields in a row outlast any time slice, and show that the core is free.
  static constexpr int kQuickYieldsToReset = 1024;
  static constexpr int kShortestBackoff = 16;
  static constexpr int kLongestBackoff = 1 << 16;

  /// Whether to yield. Call it once for each wait.
  bool is_due();
  void note(std::chrono::nanoseconds took);
  void back_off() { waits_to_skip_ = kLongestBackoff; }

 private:
  int waits_to_skip_ = 0;  ///< Before the next yield.
  int next_backoff_ = kShortestBackoff;
  int quick_in_a_row_ = 0;
};

}  // namespace congkak::arena
