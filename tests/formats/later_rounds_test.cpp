// A ruling in a Swiss or a knockout can change who meets in the later rounds.

#include "tests/formats/organiser.hpp"

namespace congkak::test {
namespace {

class LaterRounds : public Organiser, public testing::WithParamInterface<std::string> {
 protected:
  Json play_among(std::string_view letters, const std::string& more = "") const {
    return play(more + "format: " + GetParam() +
                "\ngames: 2\nseed: later rounds\nopenings: {random: 4}\n" + random_bots(letters));
  }

  static std::string winner_in(const Json& standings) {
    return std::ranges::find_if(standings, [](const Json& row) { return row["place"] == 1; })
        ->at("bot");
  }

  std::string games_with(const std::string& status) const {
    return sql("SELECT count(*) FROM games WHERE status = '" + status + "'");
  }
};

TEST_P(LaterRounds, OnlyTheirNewPairingsAreRated) {
  const Json before = play_among("abcdefgh");
  ok({"disqualify", winner_in(before)});
  const Json after = play_among("abcdefgh");
  EXPECT_EQ(sql("SELECT max(opponents) FROM (SELECT count(DISTINCT north) AS opponents FROM games "
                "WHERE status = 'rated' GROUP BY south, round)"),
            "1");
  int rated = 0;
  for (const Json& row : after) rated += row["games"].get<int>();
  EXPECT_EQ(std::to_string(rated / 2), games_with("rated"));
  ok({"verify"});

  ok({"merge", database(), "--db", "copy.db"});
  EXPECT_EQ(json({"standings", "--db", "copy.db"}), after);

  const long games = count_games();
  EXPECT_THAT(ok({"disqualify", winner_in(before), "--undo"}), Not(HasSubstr("missing")));
  EXPECT_EQ(json({"standings"}), before);
  EXPECT_NE(games_with("set aside"), "0");
  ok({"disqualify", winner_in(before)});
  EXPECT_EQ(play_among("abcdefgh"), after);
  EXPECT_EQ(count_games(), games);
  ok({"verify"});
}

TEST_P(LaterRounds, TheyWaitForAVoidGameAndThenCountAgain) {
  const Json before = play_among("abcd");
  const long games = count_games();
  ok({"void", sql("SELECT min(id) FROM games")});
  const std::string last = sql("SELECT max(id) FROM games");
  EXPECT_EQ(sql("SELECT status FROM games WHERE id = " + last), "set aside");
  ok({"void", last});
  ok({"void", last, "--undo"});
  EXPECT_EQ(play_among("abcd"), before);
  EXPECT_EQ(count_games(), games + 1);
  ok({"verify"});
}

TEST_P(LaterRounds, ADisqualifiedBotTakesNoPlace) {
  // The disqualified bot has the first round's bye, so it does better than that round's losers.
  const bool is_swiss = GetParam() == "swiss";
  const std::string one_round = is_swiss ? "swiss: {rounds: 1}\n" : "";
  play_among("abcde", one_round);
  ok({"disqualify", is_swiss ? "e" : "a"});
  const Json standings = play_among("abcde", one_round);
  ASSERT_EQ(standings.size(), 4);
  for (const Json& row : standings) {
    const auto ahead = std::ranges::count_if(
        standings, [&](const Json& other) { return other["place"] < row["place"]; });
    EXPECT_EQ(row["place"], ahead + 1) << standings;
    EXPECT_EQ(json({"history", row["bot"]}).at(0)["place"], row["place"]);
  }
}

INSTANTIATE_TEST_SUITE_P(, LaterRounds, testing::Values("swiss", "knockout"),
                         [](const auto& named) { return named.param; });

}  // namespace
}  // namespace congkak::test
