#include "arena/tournament/openings.hpp"

#include <set>

#include <gtest/gtest.h>

namespace congkak::arena {
namespace {

RunSpec with_random_openings(int steps, const std::string& seed = "a") {
  return {.conditions = {.openings = {OpeningSpec::Kind::random, steps}, .seed = seed}};
}

TEST(Openings, TheRealStartHasNoSteps) {
  EXPECT_TRUE(Openings({.conditions = {.seed = "a"}}).for_game({}).steps.empty());
}

TEST(Openings, FollowFromTheSeedTheRoundThePairAndTheOwnerAlone) {
  const Openings openings(with_random_openings(8));
  const std::vector<Step> line = openings.for_game({0, 1, 0, 6}).steps;
  EXPECT_EQ(line.size(), 8);
  EXPECT_EQ(line, openings.for_game({0, 1, 0, 7}).steps);
  EXPECT_EQ(line, Openings(with_random_openings(8)).for_game({4, 2, 0, 6}).steps);
  EXPECT_NE(line, openings.for_game({0, 1, 0, 8}).steps);
  EXPECT_NE(line, openings.for_game({0, 1, 1, 6}).steps);
  EXPECT_NE(line, Openings(with_random_openings(8, "b")).for_game({0, 1, 0, 6}).steps);
}

/// The opening of a Swiss's game 2 in round 1, which has 4 games a match.
std::string swiss_opening(const OpeningSpec& kind, const std::string& owner) {
  const Openings openings({.format = {.games = 4}, .conditions = {.openings = kind, .seed = "a"}});
  return to_string(openings.for_game({0, 1, 1, 2}, owner).steps);
}

TEST(Openings, WithoutAnOwnerAreThoseOfEarlierReleasesAndEachOwnerHasOthers) {
  OpeningSpec file{OpeningSpec::Kind::file};
  for (int hole = 2; hole <= 6; ++hole) file.lines.push_back({"", {Step::blind(1, hole)}});
  for (const auto& [kind, earlier] :
       {std::pair(OpeningSpec{OpeningSpec::Kind::random, 4}, "1+4 s1 s2 s5"),
        std::pair(OpeningSpec{OpeningSpec::Kind::balanced, 4}, "3+3 5+7 s2 n7"),
        std::pair(file, "1+4")}) {
    EXPECT_EQ(swiss_opening(kind, ""), earlier);
    std::set<std::string> lines;
    for (const char* owner : {"a", "b", "c", "d", "e", "f", "g", "h"}) {
      lines.insert(swiss_opening(kind, owner));
      EXPECT_TRUE(lines.contains(swiss_opening(kind, owner)));
    }
    EXPECT_GE(lines.size(), kind.lines.empty() ? 8 : 3) << earlier;
  }
}

TEST(Openings, RandomOnesAreLegalAndNeverEndTheGame) {
  for (const char* rules : {"standard", "holes=2,seeds=1", "holes=3,seeds=2,rounds=3",
                            "holes=4,seeds=2,opening=sequential,end=side-empty"}) {
    RunSpec spec = with_random_openings(kMostOpeningSteps);
    spec.conditions.rules = parse_rules(rules);
    const Openings openings(spec);
    for (int number = 0; number < 60; number += 2) {
      const std::vector<Step> line = openings.for_game({0, 1, 0, number}).steps;
      EXPECT_FALSE(replay(State(spec.conditions.rules), line).state.over()) << rules;
    }
  }
}

TEST(Openings, AllLinesOfAFileAreUsedBeforeOneRepeats) {
  RunSpec spec{.conditions = {.openings = {OpeningSpec::Kind::file}, .seed = "a"}};
  for (int hole = 1; hole <= 7; ++hole)
    spec.conditions.openings.lines.push_back({"", {Step::blind(1, hole)}});
  const Openings openings(spec);
  for (int round = 0; round < 3; ++round) {
    std::set<std::string> lines;
    for (int number = 0; number < 14; ++number) {
      lines.insert(to_string(openings.for_game({0, 1, round, number}).steps));
    }
    EXPECT_EQ(lines.size(), 7);
  }
}

}  // namespace
}  // namespace congkak::arena
