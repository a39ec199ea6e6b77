#include "engine/protocol/messages.hpp"

#include <gmock/gmock.h>

#include "engine/rules/notation.hpp"
#include "engine/rules/random.hpp"
#include "engine/rules/text.hpp"

namespace congkak::protocol {
namespace {

State state_after(std::string_view rules, std::string_view moves) {
  return replay(State(parse_rules(rules)), parse_steps(moves)).state;
}

std::string text_of(const auto& message) {
  std::string text;
  append_line(text, message);
  return text;
}

TEST(Line, SplitsAWordFromItsFields) {
  const Line line("\xEF\xBB\xBF  move \t hole=3  id=12 pv=a=b empty= \r");
  EXPECT_EQ(line.word(), "move");
  EXPECT_TRUE(line.well_formed());
  EXPECT_EQ(line.find("id"), "12");
  EXPECT_EQ(line.find("pv"), "a=b");
  EXPECT_EQ(line.find("empty"), "");
  EXPECT_EQ(line.find("hol"), std::nullopt);
  EXPECT_FALSE(Line("move 3").well_formed());
  EXPECT_FALSE(Line("move id=1 =3").well_formed());
  EXPECT_EQ(Line(" \r").word(), "");
}

TEST(Line, FindsTheFieldsThatAPlainSplitDoes) {
  constexpr std::string_view kLetters = "aaaabbbb<>!== \t\x01\x1F\x80\xBD\xFF";
  Random random(7);
  for (int trial = 0; trial < 20'000; ++trial) {
    std::string fields;
    for (int size = random.below(40); size > 0; --size) {
      fields += kLetters[random.below(static_cast<int>(kLetters.size()))];
    }
    std::vector<std::pair<std::string_view, std::string_view>> expected, found;
    bool well_formed = true;
    for (const auto token : split(fields, " \t")) {
      const auto equals = token.find('=');
      if (equals != token.npos)
        expected.emplace_back(token.substr(0, equals), token.substr(equals + 1));
      well_formed &= token.empty() || (equals != token.npos && equals > 0);
    }
    const std::string text = "info " + fields;
    const Line line(text);
    line.for_each_field([&](auto key, auto value) { found.emplace_back(key, value); });
    ASSERT_EQ(found, expected) << text;
    found.clear();
    line.for_each_field([&](auto key, auto value) { found.emplace_back(key, value); },
                        "a=", "ab=", "b=");
    ASSERT_EQ(found, expected) << text;
    ASSERT_EQ(line.well_formed(), well_formed) << text;
  }
}

TEST(Game, MentionsRelaysOnlyWhereThereAreNone) {
  for (const bool relay : {true, false}) {
    std::string text;
    append_line(text, GameStart{.rules = {.relay = relay}});
    EXPECT_TRUE(text.ends_with(relay ? " rounds=1\n" : " rounds=1 relay=no\n")) << text;
    text.pop_back();
    EXPECT_EQ(parse_game(Line(text)).rules.relay, relay);
  }
}

TEST(Go, RefusesARowThatIsNotItsNumbers) {
  const GameStart game{.rules = {.holes = 3}};
  const auto parse = [&](const std::string& row) {
    return parse_go(Line("go id=1 theirs=1,0,0 mine=" + row), game).state;
  };
  EXPECT_EQ(to_position(parse("0,23,231")), "0,23,231/0/1,0,0/0/south");
  for (const char* row : {"", "1,2", "1,2,", "1,,3", "1,2,3,", "1,2,3,4", "1,2,256", "1,-2,3",
                          "1,2x,3", "1,2,4294967297"}) {
    EXPECT_THROW(parse(row), ParseError) << row;
  }
}

TEST(Go, ShowsARaceFromTheChoosersSide) {
  const std::string line =
      "go id=2 phase=race mine=1,0,8,8,8,8,8 theirs=7,7,0,8,8,8,8 homes=1,1 "
      "legal=1,3,4,5,6,7 hand=9 next=m3 ms=100\n";
  EXPECT_EQ(text_of(Request{2, Seat::south, state_after("standard", "1+3"), 100}), line);
  EXPECT_EQ(text_of(Request{2, Seat::north, state_after("standard", "3+1"), 100}), line);
  EXPECT_THAT(text_of(Request{2, Seat::south, state_after("lap=yes", "1+3"), 100}),
              testing::HasSubstr(" next=m3 lapped=yes "));
}

TEST(Go, ShowsClocksBudgetAndBurntHoles) {
  const State state =
      state_after("holes=5,seeds=5,rounds=3", "2+1 n5 s3 n2 s3 s5 s5 s3 n2 s4 n5 s3 s2 n4 s5");
  EXPECT_EQ(text_of(Request{9, Seat::north, state, 40, Clocks{40, 50, 5}, 1000}),
            "go id=9 phase=turn mine=0,0,5,5,5 theirs=5,5,5,5,5 homes=2,8 legal=3,4,5 ms=40 "
            "clock=40,50 inc=5 nodes=1000 round=2 burnt=m1,m2\n");
}

TEST(Go, SaysHowManyRequestsABatchHas) {
  const Request first{.id = 1, .state = State(), .table = 3, .batch = 49};
  EXPECT_THAT(text_of(first), testing::EndsWith(" batch=49\n"));
  EXPECT_TRUE(parse_go(Line(text_of(first)), {}) == first);
  EXPECT_THROW(parse_go(Line("go batch=x" + text_of(first).substr(2)), {}), ParseError);
}

TEST(Go, HoldsTheWholeStateUnderAllRules) {
  Random random(1);
  for (int game = 0; game < 300; ++game) {
    const auto pick = [&](int least, int most) {
      return static_cast<std::uint8_t>(least + random.below(most - least + 1));
    };
    const Rules rules{pick(2, 10),         pick(1, 12),     Opening{pick(0, 1)},
                      Capture{pick(0, 2)}, pick(0, 1) == 1, RoundEnd{pick(0, 1)},
                      pick(1, 3)};
    for (State state(rules); !state.over(); state.play(random.step(state))) {
      for (const Seat seat : kSeats) {
        if (!state.to_choose(seat)) continue;
        const GameStart start{seat, rules, Goal::seeds, 77};
        const Request request{UINT64_MAX, seat, state, 5, Clocks{5, 6, 7}, 8};
        ASSERT_TRUE(parse_go(Line(text_of(request)), start) == request) << text_of(request);
        ASSERT_TRUE(parse_game(Line(text_of(start))) == start);
      }
    }
  }
}

TEST(Go, IgnoresUnknownKeysButNotBadValues) {
  const GameStart game{.rules = parse_rules("holes=2")};
  EXPECT_EQ(parse_go(Line("go later=1 theirs=1,2 mine=3,4 id=5"), game).state.seeds(Seat::south, 2),
            4);
  for (const char* bad :
       {"go mine=1,1 theirs=1,1", "go id=1 mine=1 theirs=1,1", "go id=1 mine=0,0 theirs=1,1",
        "go id=1 mine=1,1,1 theirs=1,1", "go id=1 mine=1,1 theirs=1,1 hand=1 next=m3"}) {
    EXPECT_THROW(parse_go(Line(bad), game), ParseError) << bad;
  }
}

TEST(End, ListsTheStepsWithCommas) {
  const auto steps = parse_steps("10+3 s3 n-");
  EXPECT_EQ(text_of(GameEnd{"win", "finished", 55, 43, steps}),
            "end result=win reason=finished homes=55,43 moves=10+3,s3,n-\n");
}

}  // namespace
}  // namespace congkak::protocol
