#include "arena/games/yield_policy.hpp"

#include <gtest/gtest.h>

namespace congkak::arena {
namespace {

using namespace std::chrono_literals;

/// How many of `waits` were yields, if every `slow_every`th of those is slow.
int yields_in(YieldPolicy& policy, int waits, int slow_every) {
  int yields = 0;
  for (int wait = 0; wait < waits; ++wait) {
    if (policy.is_due()) policy.note(++yields % slow_every == 0 ? 3000us : 10us);
  }
  return yields;
}

TEST(YieldPolicy, LeavesThePollerSomeWaitsOnAFreeCore) {
  YieldPolicy policy;
  EXPECT_EQ(yields_in(policy, 100 * (YieldPolicy::kPollEvery + 1), 1'000'000),
            100 * YieldPolicy::kPollEvery);
}

TEST(YieldPolicy, IsRareOnABusyCoreAndComesBackOnceItIsFree) {
  YieldPolicy policy;
  EXPECT_LT(yields_in(policy, 1'000'000, 100), 3000);
  EXPECT_GT(yields_in(policy, 1'000'000, 5000), 900'000);
}

}  // namespace
}  // namespace congkak::arena
