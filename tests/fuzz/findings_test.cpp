// What the fuzzers have found.

#include <gtest/gtest.h>

#include "engine/protocol/messages.hpp"
#include "engine/rules/text.hpp"

namespace congkak::protocol {
namespace {

TEST(Findings, ABurntHoleHoldsNoSeedsAndGetsNone) {
  const GameStart game = parse_game(Line("game holes=3 seeds=2 rounds=3"));
  const auto read = [&](const std::string& fields) {
    const std::string text = "go id=1 round=2 burnt=m1,t1 " + fields;
    return parse_go(Line(text), game);
  };
  EXPECT_NO_THROW(read("mine=0,1,3 theirs=0,3,0 hand=3 next=m2"));
  EXPECT_THROW(read("mine=1,0,3 theirs=0,3,0"), ParseError);
  EXPECT_THROW(read("mine=0,1,3 theirs=1,3,0"), ParseError);
  EXPECT_THROW(read("mine=0,1,3 theirs=0,3,0 hand=3 next=m1"), ParseError);
}

}  // namespace
}  // namespace congkak::protocol
