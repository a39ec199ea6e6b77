#include <gtest/gtest.h>

#include "engine/rules/notation.hpp"

// Boards of four holes, so s1 faces n4 and s2 faces n3.
namespace congkak {
namespace {

Game played(const std::string& position, const std::string& steps, const std::string& options = "",
            Hand flying = {}) {
  State state =
      parse_position(parse_rules(options.empty() ? "holes=4" : "holes=4," + options), position);
  state.hand = flying;
  return replay(state, parse_steps(steps));
}

std::string board_after(const std::string& position, const std::string& steps,
                        const std::string& options = "", Hand flying = {}) {
  return to_position(played(position, steps, options, flying).state);
}

constexpr std::uint8_t kCellS2 = 1;
constexpr const char* kTwoRounds = "seeds=2,rounds=2";

TEST(Start, EveryHoleIsFullAndTheOpeningSaysWhoChooses) {
  EXPECT_EQ(to_position(State()), "7,7,7,7,7,7,7/0/7,7,7,7,7,7,7/0/both");
  EXPECT_EQ(to_position(State(parse_rules("holes=2,seeds=5,opening=sequential"))),
            "5,5/0/5,5/0/south");
}

TEST(Turn, OnlyTheChoosersOwnHolesWithSeedsAreLegal) {
  const State state = played("1,0,0,3/0/2,1,1,1/0/south", "").state;
  EXPECT_TRUE(state.is_legal(Step::choice(Seat::south, 4)));
  EXPECT_FALSE(state.is_legal(Step::choice(Seat::south, 2)));
  EXPECT_FALSE(state.is_legal(Step::choice(Seat::south, 5)));
  EXPECT_FALSE(state.is_legal(Step::choice(Seat::north, 1)));
  EXPECT_FALSE(state.is_legal(Step::blind(1, 1)));
  EXPECT_FALSE(state.is_legal(Step::pass(Seat::south)));
}

TEST(Turn, ALastSeedInAnEmptyHoleOfTheOpponentStays) {
  EXPECT_EQ(board_after("1,0,0,3/0/2,0,1,1/0/south", "s4"), "1,0,0,0/1/3,1,1,1/0/north");
}

TEST(Turn, ALastSeedInTheHomeEarnsAnotherChoice) {
  EXPECT_EQ(board_after("1,0,2,0/0/1,1,1,1/0/south", "s3"), "1,0,0,1/1/1,1,1,1/0/south");
}

TEST(Turn, TheOpponentsHomeIsSkipped) {
  EXPECT_EQ(board_after("0,1,0,6/0/1,1,1,0/5/south", "s4"), "0,1,0,0/3/2,2,2,0/5/north");
  EXPECT_EQ(board_after("1,1,1,0/5/0,1,0,6/0/north", "n4"), "2,2,2,0/5/0,1,0,0/3/south");
}

TEST(Turn, AHoleWithSeedsRelaysOnEitherSide) {
  EXPECT_EQ(board_after("1,1,0,0/0/0,1,1,1/0/south", "s1"), "0,0,1,1/0/0,1,1,1/0/north");
  EXPECT_EQ(board_after("1,0,0,2/0/1,0,0,1/0/south", "s4"), "1,0,0,0/1/0,1,1,1/0/north");
}

TEST(Turn, TheLiftedHoleIsSownOnALaterLap) {
  EXPECT_EQ(board_after("9,0,0,0/0/1,0,0,0/0/south", "s1"), "0,1,1,1/3/2,1,1,0/0/north");
  EXPECT_EQ(board_after("22,0,0,0/0/1,0,0,0/0/south", "s1"), "2,3,3,3/3/3,2,2,2/0/south");
}

TEST(Capture, TakesTheFacingSeedsAndTheLastOne) {
  EXPECT_EQ(board_after("1,0,0,1/0/1,0,5,0/0/south", "s1"), "0,0,0,1/6/1,0,0,0/0/north");
}

TEST(Capture, TheSeedStaysIfTheFacingHoleIsEmpty) {
  EXPECT_EQ(board_after("1,0,0,1/0/1,0,0,0/0/south", "s1"), "0,1,0,1/0/1,0,0,0/0/north");
}

TEST(Capture, OppositeLeavesTheLastSeed) {
  EXPECT_EQ(board_after("1,0,0,1/0/1,0,5,0/0/south", "s1", "capture=opposite"),
            "0,1,0,1/5/1,0,0,0/0/north");
}

TEST(Capture, AlwaysTakesALoneSeed) {
  EXPECT_EQ(board_after("1,0,0,1/0/1,0,0,0/0/south", "s1", "capture=always"),
            "0,0,0,1/1/1,0,0,0/0/north");
}

TEST(Capture, WithLapNeedsASeedDroppedInTheHomeFirst) {
  EXPECT_EQ(board_after("1,0,0,1/0/1,0,5,0/0/south", "s1", "lap=yes,capture=always"),
            "0,1,0,1/0/1,0,5,0/0/north");
  EXPECT_EQ(board_after("0,1,0,6/0/1,1,1,0/5/south", "s4", "lap=yes"), "0,1,0,0/3/2,2,2,0/5/north");
}

TEST(Capture, ALapDoesNotCarryOverToTheNextChoice) {
  EXPECT_EQ(board_after("1,0,0,1/0/1,0,5,0/0/south", "s4 s1", "lap=yes"),
            "0,1,0,0/1/1,0,5,0/0/north");
}

TEST(Pass, APlayerWithoutSeedsPasses) {
  const Game game = played("1,0,0,1/0/0,0,5,0/0/south", "s1");
  EXPECT_EQ(to_position(game.state), "0,0,0,1/6/0,0,0,0/0/south");
  EXPECT_EQ(to_string(game.log), "s1 n-");
}

TEST(Pass, AlsoAfterLandingInTheHome) {
  const Game game = played("0,0,0,1/0/1,0,0,0/0/south", "s4");
  EXPECT_EQ(to_position(game.state), "0,0,0,0/1/1,0,0,0/0/north");
  EXPECT_EQ(to_string(game.log), "s4 s-");
}

TEST(End, ComesWhenAllHolesAreEmptyAndTheFullerHomeWins) {
  const State level = played("0,0,0,1/3/0,0,0,0/4/south", "s4").state;
  EXPECT_TRUE(level.over());
  EXPECT_EQ(level.leader(), std::nullopt);
  EXPECT_EQ(played("0,0,0,1/3/0,0,0,0/5/south", "s4").state.leader(), Seat::north);
}

TEST(End, SideEmptyGivesEachRowToItsOwner) {
  EXPECT_EQ(board_after("0,0,0,1/0/1,2,0,0/0/south", "s4", "end=side_empty"),
            "0,0,0,0/1/0,0,0,0/3/over");
}

TEST(End, MoverEmptyComesOnlyWhereAPlayerWouldPass) {
  const char* rules = "end=mover_empty,relay=no";
  EXPECT_EQ(board_after("0,0,0,1/0/1,2,0,0/0/south", "s4", rules), "0,0,0,0/1/0,0,0,0/3/over");
  const char* position = "0,0,0,2/0/1,0,0,2/0/south";
  EXPECT_EQ(board_after(position, "s4", rules), "0,0,0,0/1/2,0,0,2/0/north");
  EXPECT_EQ(board_after(position, "s4 n4", rules), "1,0,0,0/1/2,0,0,0/1/south");
  EXPECT_EQ(board_after(position, "s4 n1", rules), "0,0,0,0/1/0,0,0,0/4/over");
}

TEST(NoRelay, ALastSeedAmongOthersStaysAndEndsTheTurn) {
  const char* position = "1,1,0,9/0/1,1,5,1/0/south";
  EXPECT_EQ(board_after(position, "s1", "relay=no"), "0,2,0,9/0/1,1,5,1/0/north");
  // A whole lap ends in the hole that it emptied, and so captures.
  EXPECT_EQ(board_after(position, "s4", "relay=no"), "2,2,1,0/4/0,2,6,2/0/north");
}

TEST(NoRelay, HandsThatLandTogetherBothStop) {
  EXPECT_EQ(board_after("1,0,0,0/0/1,0,0,0/0/south", "s1", "relay=no", {1, kCellS2}),
            "0,2,0,0/0/1,0,0,0/0/both");
}

TEST(Opening, BothInTheirHomesChooseBlindAgain) {
  EXPECT_EQ(board_after("1,0,0,1/0/1,0,0,1/0/both", "4+4"), "1,0,0,0/1/1,0,0,0/1/both");
}

TEST(Opening, OneInTheHomeRacesTheOtherHand) {
  const State state = played("1,0,0,1/0/3,0,0,0/0/both", "4+1").state;
  EXPECT_EQ(to_position(state), "1,0,0,0/1/0,1,0,0/0/south");
  EXPECT_EQ(state.phase(), Phase::race);
  EXPECT_EQ(state.hand.seeds, 2);
  EXPECT_EQ(cell_name(state, state.hand.next), "n3");
}

TEST(Opening, ASeedDroppedInTheSameTickMakesARelay) {
  EXPECT_EQ(board_after("1,0,0,0/0/0,1,0,0/0/south", "s1", "", {2, kCellS2}),
            "0,0,0,0/1/0,2,1,0/0/north");
}

TEST(Opening, InOneHoleItsOwnerLiftsAndTheOtherStops) {
  EXPECT_EQ(board_after("1,0,0,0/0/0,1,0,0/0/south", "s1", "", {1, kCellS2}),
            "0,0,1,1/0/0,1,0,0/0/north");
}

TEST(Opening, ARelayLiftsBeforeACaptureTakes) {
  EXPECT_EQ(board_after("1,0,0,1/0/0,1,1,0/0/both", "1+2"), "0,1,0,1/0/0,0,0,1/1/north");
}

TEST(Opening, CapturesInFacingHolesGiveOneSeedEach) {
  for (const char* capture : {"capture=both", "capture=opposite", "capture=always"}) {
    EXPECT_EQ(board_after("1,0,0,1/0/1,1,0,0/0/both", "1+2", capture), "0,0,0,1/1/1,0,0,0/1/both");
  }
}

TEST(Opening, WhoStoppedFirstMoves) {
  EXPECT_EQ(board_after("1,0,0,1/0/3,0,0,0/0/both", "1+1"), "0,1,0,1/0/0,1,1,1/0/south");
}

TEST(Opening, StoppingInOneTickMeansAnotherBlindChoice) {
  EXPECT_EQ(board_after("1,0,0,0/0/1,0,0,0/0/both", "1+1"), "0,1,0,0/0/0,1,0,0/0/both");
}

TEST(Opening, LandingInTheHomeWithAnEmptyRowStopsWithoutAPass) {
  const Game game = played("0,0,0,1/0/1,0,0,0/0/both", "4+1");
  EXPECT_EQ(to_position(game.state), "0,0,0,0/1/0,1,0,0/0/north");
  EXPECT_EQ(to_string(game.log), "4+1");
}

TEST(Rounds, RowsAreRefilledFromTheHomeEndAndTheLoserStarts) {
  const State state = played("0,0,0,1/10/0,0,0,0/5/south", "s4", kTwoRounds).state;
  EXPECT_EQ(to_position(state), "2,2,2,2/3/0,0,2,2/1/north");
  EXPECT_EQ(state.round, 2);
  EXPECT_EQ(state.burnt.south, 0);
  EXPECT_EQ(state.burnt.north, 2);
}

TEST(Rounds, BurntHolesAreSkipped) {
  EXPECT_EQ(board_after("0,0,0,1/10/0,0,0,0/5/south", "s4 n4", kTwoRounds),
            "0,3,3,0/3/0,0,3,1/3/north");
}

TEST(Rounds, AfterALevelRoundTheNextOpensLikeTheFirst) {
  const std::string level = "0,0,0,1/7/0,0,0,0/8/south";
  EXPECT_EQ(board_after(level, "s4", kTwoRounds), "2,2,2,2/0/2,2,2,2/0/both");
  EXPECT_EQ(board_after(level, "s4", "seeds=2,rounds=2,opening=sequential"),
            "2,2,2,2/0/2,2,2,2/0/south");
}

TEST(Rounds, TheGameEndsWhenAPlayerCannotFillOneHole) {
  EXPECT_EQ(board_after("0,0,0,1/14/0,0,0,0/1/south", "s4", kTwoRounds),
            "0,0,0,0/15/0,0,0,0/1/over");
}

}  // namespace
}  // namespace congkak
