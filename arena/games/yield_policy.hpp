#pragma once

#include <chrono>

namespace congkak::arena {

/// When to wait for an answer by yielding the core to the bot. For a bot on the same core that
/// answers at once, that saves the sleep in the poller and the wake-up from it. But if other work
/// wants the core, a yield gives a whole time slice away, so slow ones make it rare.
class YieldPolicy {
 public:
  static constexpr std::chrono::microseconds kSlow{500};
  /// The poller, which hears everything else, still gets a wait after this many yields.
  static constexpr int kPollEvery = 64;
  /// So many quick ones in a row outlast any time slice, and show that the core is free.
  static constexpr int kCalm = 1024;
  static constexpr int kShortestRest = 16;
  static constexpr int kLongestRest = 1 << 16;

  /// Asked once for each wait.
  bool is_due();
  void note(std::chrono::nanoseconds took);
  void rest() { resting_ = kLongestRest; }

 private:
  int resting_ = 0;  ///< For this many more waits.
  int next_rest_ = kShortestRest;
  int quick_in_a_row_ = 0;
};

}  // namespace congkak::arena
