#include "arena/web/cache.hpp"

#include <future>

#include <gtest/gtest.h>

namespace congkak::arena {
namespace {

TEST(Cache, ComputesAgainOnlyWhenTheStampChanges) {
  Cache<int> cache;
  int calls = 0;
  const auto count = [&] { return ++calls; };
  EXPECT_EQ(*cache.get("cup", {"a"}, count), 1);
  EXPECT_EQ(*cache.get("cup", {"a"}, count), 1);
  EXPECT_EQ(*cache.get("cup", {"b"}, count), 2);
  EXPECT_EQ(*cache.get("league", {"b"}, count), 3);
}

TEST(Cache, DuringARunNobodyWaitsForAnotherThreadToRenewAResult) {
  Cache<int> cache;
  cache.get("cup", {"a"}, [] { return 1; });
  std::future<int> meanwhile;
  cache.get("cup", {"b"}, [&] {
    meanwhile = std::async(std::launch::async,
                           [&] { return *cache.get("cup", {"b", true}, [] { return 3; }); });
    meanwhile.wait_for(std::chrono::seconds(30));
    return 2;
  });
  EXPECT_EQ(meanwhile.get(), 1);
  EXPECT_EQ(*cache.get("cup", {"b"}, [] { return 3; }), 2);
}

}  // namespace
}  // namespace congkak::arena
