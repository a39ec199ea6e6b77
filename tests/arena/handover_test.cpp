#include "arena/table/handover.hpp"

#include <gtest/gtest.h>

namespace congkak::arena {
namespace {

using namespace std::chrono_literals;

/// How many of `waits` were yields, if every `slow_every`th of those is slow.
int yields_in(Handover& handover, int waits, int slow_every) {
  int yields = 0;
  for (int wait = 0; wait < waits; ++wait) {
    if (handover.is_due()) handover.note(++yields % slow_every == 0 ? 3000us : 10us);
  }
  return yields;
}

TEST(Handover, LeavesThePollerSomeWaitsOnAFreeCore) {
  Handover handover;
  EXPECT_EQ(yields_in(handover, 100 * (Handover::kPollEvery + 1), 1'000'000),
            100 * Handover::kPollEvery);
}

TEST(Handover, IsRareOnABusyCoreAndComesBackOnceItIsFree) {
  Handover handover;
  EXPECT_LT(yields_in(handover, 1'000'000, 100), 3000);
  EXPECT_GT(yields_in(handover, 1'000'000, 5000), 900'000);
}

}  // namespace
}  // namespace congkak::arena
