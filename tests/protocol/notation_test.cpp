#include "engine/rules/notation.hpp"

#include <gmock/gmock.h>

#include "engine/rules/text.hpp"
#include "tests/engine/random_rules.hpp"

namespace congkak {
namespace {

auto refused(const std::string& message) {
  return testing::ThrowsMessage<ParseError>(testing::HasSubstr(message));
}

TEST(RulesText, HasOneSpellingForEachSetOfRules) {
  EXPECT_EQ(to_string(parse_rules("holes=7")), "standard");
  EXPECT_EQ(to_string(parse_rules("capture=opposite, Opening = Sequential")), "alternating");
  EXPECT_EQ(to_string(parse_rules("Langkawi,lap=true,end=side-empty")),
            "capture=always,lap=yes,end=side_empty");
  EXPECT_EQ(to_string(parse_rules("holes=6,seeds=4,opening=sequential,relay=no,end=side_empty")),
            "kalah");
  EXPECT_EQ(to_string(parse_rules("relay=no,end=mover_empty")), "end=mover_empty,relay=no");
  EXPECT_EQ(to_string(parse_rules("open")), "holes=10,seeds=5,lap=yes");
}

TEST(RulesText, NamesWhatIsWrong) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "unknown preset"},
           {"hole=3", "unknown rule 'hole'"},
           {"seeds=13", "from 1 to 12"},
           {"rounds=0", "from 1 to 99"},
           {"capture=all", "both, opposite or always"},
           {"holes=3,holes=4", "given twice"},
           {"holes=3,langkawi", "a preset comes first"}}) {
    EXPECT_THAT([bad = text] { parse_rules(bad); }, refused(message));
  }
}

TEST(StepsText, NamesTheFirstWrongStep) {
  for (const auto& [text, message] :
       std::vector<std::pair<std::string, std::string>>{{"1+1 x", "step 2, 'x', is not a step"},
                                                        {"s0", "holes from 1"},
                                                        {"1+", "is not a step"},
                                                        {"s1", "both players choose here"},
                                                        {"1+3 n1", "only south chooses here"},
                                                        {"1+8", "north's hole 8 does not exist"},
                                                        {"1+3 s-", "no pass is due"}}) {
    EXPECT_THAT([bad = text] { replay(State(), parse_steps(bad)); }, refused(message));
  }
}

TEST(StepsText, TakesAPassOnceOrNotAtAll) {
  const State start = parse_position(parse_rules("holes=3"), "0,0,1/0/1,0,0/0/south");
  EXPECT_EQ(to_string(replay(start, parse_steps("s3 n1")).log), "s3 s- n1 s-");
  EXPECT_EQ(to_string(replay(start, parse_steps("S3,s-,N1")).log), "s3 s- n1 s-");
  EXPECT_THAT([&] { replay(start, parse_steps("s3 s- s-")); }, refused("step 3"));
}

TEST(PositionText, EveryStateOfRandomGamesReadsBack) {
  Random random(1);
  for (int game = 0; game < 200; ++game) {
    for (State state(test::random_rules(random, 10, 7, 4)); !state.over();
         state.play(random.step(state)))
      ASSERT_EQ(parse_position(state.rules, to_full_position(state)), state)
          << to_full_position(state);
  }
}

TEST(PositionText, PassesForAChooserWithoutSeedsAndRefusesTheImpossible) {
  const Rules rules = parse_rules("holes=2");
  EXPECT_EQ(to_position(parse_position(rules, "0,0/3/1,0/4/south")), "0,0/3/1,0/4/north");
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"1,1,1/0/1,1/0/both", "has 3 holes"},
           {"1,-1/0/1,1/0/both", "'-1' is not a number"},
           {"200,0/0/100,0/0/both", "at most 255"},
           {"1,1/0/1,1/0/east", "fifth field"},
           {"1,1/0/1,1/0/south/hand=2", "both hand= and next="},
           {"1,1/0/1,1/0/both/hand=2/next=s1", "one chooser"},
           {"1,1/0/1,1/0/south/hand=2/next=s3", "an open hole"},
           {"1,1/0/1,1/0/south/round=2", "no round '2'"},
           {"1,1/0/1,1/0/south/burnt=s1", "in round 1"},
           {"1,1/0/1,1/0/south/colour=red", "each once"},
           {"1,1/0/1,1/0/over", "no seeds in its holes"}}) {
    EXPECT_THAT(([&, bad = text] { parse_position(rules, bad); }), refused(message));
  }
}

}  // namespace
}  // namespace congkak
