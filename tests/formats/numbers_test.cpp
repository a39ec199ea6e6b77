// The statistics as the real program reports them.
#include "arena/ratings/match.hpp"
#include "tests/formats/organiser.hpp"

namespace congkak::test {
namespace {

class Numbers : public Organiser {
 protected:
  /// Rewrites the stored games of a pairing, whose first bot's name sorts first: the first `wins`
  /// go to it, the next `draws` are drawn, and the rest are lost.
  void dictate(const std::string& first, const std::string& second, int wins, int draws) const {
    const auto id = [](const std::string& bot) {
      return "(SELECT version.id FROM version JOIN bot ON bot.id = bot_id WHERE name = '" + bot +
             "')";
    };
    const Finished done =
        test::run({"sqlite3", database(),
                   "UPDATE game SET result = CASE WHEN number < " + std::to_string(wins) +
                       " THEN number % 2 WHEN number < " + std::to_string(wins + draws) +
                       " THEN 2 ELSE 1 - number % 2 END WHERE first = " + id(first) +
                       " AND second = " + id(second)});
    ASSERT_EQ(done.status, 0) << done.err;
  }

  static double number(const Json& standings, const std::string& bot, const char* key) {
    return row_of(standings, bot)[key];
  }
};

TEST_F(Numbers, TheStandingsReproduceTheReferencePool) {
  play("games: 20\n" + random_bots("abcd"));
  dictate("a", "b", 12, 4);
  dictate("a", "c", 13, 3);
  dictate("a", "d", 17, 2);
  dictate("b", "c", 9, 5);
  dictate("b", "d", 14, 2);
  dictate("c", "d", 11, 4);
  const Json standings = json({"standings"});
  const double expected[] = {1668.45, 1523.91, 1470.67, 1336.97};
  for (int rank = 0; rank < 4; ++rank) EXPECT_NEAR(standings[rank]["elo"], expected[rank], 0.011);
  EXPECT_GT(standings[0]["los"], 0.9);
  EXPECT_TRUE(standings[3]["los"].is_null());
}

TEST_F(Numbers, ACycleIsNamed) {
  play("games: 20\n" + random_bots("abc"));
  dictate("a", "b", 18, 0);
  dictate("b", "c", 18, 0);
  dictate("a", "c", 2, 0);
  EXPECT_THAT(congkak({"standings"}).err, HasSubstr("a beats b beats c beats a"));
  dictate("a", "c", 9, 0);
  EXPECT_THAT(congkak({"standings"}).err, Not(HasSubstr("cycle")));
}

TEST_F(Numbers, AMatchIsJudgedOnItsPairs) {
  const Json match = json({"match", "congkak-bot-greedy", "congkak-bot-random", "--games", "200",
                           "--openings", "random:4", "--move-ms", "60000", "--seed", "for tests"});
  const arena::Evidence evidence{match["pairs"]};
  EXPECT_EQ(evidence.games(), 200);
  EXPECT_EQ(evidence.points(), match["wins"].get<double>() + match["draws"].get<double>() / 2);
  EXPECT_NEAR(match["elo"], arena::estimate_match(evidence)->elo, 0.01);
  EXPECT_NEAR(match["error"], arena::estimate_match(evidence)->error, 0.01);
}

TEST_F(Numbers, ARepeatedGameCountsOnceWithAWarning) {
  const Json once = play("name: once\ngames: 2\nbots: [./low.sh, ./high.sh]");
  EXPECT_THAT(congkak({"standings"}).err, Not(HasSubstr(kRepeatsWarning)));
  const Json often = play("name: often\ngames: 12\nbots: [./low.sh, ./high.sh]");
  EXPECT_THAT(congkak({"standings"}).err,
              testing::AllOf(HasSubstr(kRepeatsWarning), HasSubstr("openings")));
  EXPECT_EQ(often[0]["games"], 12);
  EXPECT_EQ(often[0]["elo"], once[0]["elo"]);
  EXPECT_EQ(often[0]["error"], once[0]["error"]);

  const Json pooled = json({"standings", "--all"});
  EXPECT_EQ(pooled[0]["games"], 14);
  EXPECT_EQ(pooled[0]["error"], once[0]["error"]);
}

TEST_F(Numbers, ATournamentPlayedAgainWithItsSeedAddsNoPrecision) {
  const std::string settings =
      "seed: the same\ngames: 10\nopenings: {random: 8}\n" + random_bots("abc");
  const Json first = play("name: first\n" + settings);
  play("name: second\n" + settings);
  const Json pooled = json({"standings", "--all"});
  EXPECT_EQ(number(pooled, "a", "games"), 40);
  EXPECT_EQ(number(pooled, "a", "error"), number(first, "a", "error"));
}

TEST_F(Numbers, ForfeitsAllCount) {
  const std::string bots = "bots:\n  - ./low.sh\n" + scripted_entry("quitter", "go:exit=1");
  const Json few = play("name: few\ngames: 2\n" + bots);
  const Json many = play("name: many\ngames: 20\n" + bots);
  EXPECT_LT(number(many, "quitter", "elo"), number(few, "quitter", "elo") - 100);
  EXPECT_THAT(congkak({"standings"}).err, Not(HasSubstr(kRepeatsWarning)));
}

TEST_F(Numbers, OnSeedsThePairsAreScoredAndTheBotsAreTold) {
  const Json standings = play(
      "seed: for tests\nscoring: seeds\ngames: 40\nopenings: {random: 4}\ntranscripts: said\n" +
      random_bots("ab"));
  const double expected = std::stod(sql(
      "SELECT avg((lead > 0) + (lead = 0) / 2.0) FROM (SELECT sum((south_home - north_home) * (1 - "
      "2 * (number % 2))) AS lead FROM game GROUP BY number / 2)"));
  EXPECT_NEAR(number(standings, "a", "score"), expected, 1e-6);
  EXPECT_NEAR(number(standings, "a", "elo") - number(standings, "b", "elo"),
              400 * std::log10(expected / (1 - expected)), 0.02);
  EXPECT_EQ(test::run({"grep", "-r", "goal=seeds", folder() / "said"}).status, 0);
}

TEST_F(Numbers, AnAnchorPinsItsBotAndKeepsTheLeads) {
  const Json pinned = play("games: 10\nanchor: {bot: b, elo: 1000}\n" + random_bots("abc"));
  EXPECT_EQ(number(pinned, "b", "elo"), 1000);
  const Json moved = json({"standings", "--anchor", "c=0"});
  EXPECT_EQ(number(moved, "c", "elo"), 0);
  EXPECT_NEAR(number(moved, "a", "elo") - number(moved, "b", "elo"),
              number(pinned, "a", "elo") - 1000, 0.02);
}

TEST_F(Numbers, PooledStandingsReportGroupsUntilTheyMeet) {
  play("name: one\ngames: 4\n" + random_bots("ab"));
  play("name: small\nrules: holes=4\ngames: 4\n" + random_bots("bc"));
  play("name: two\ngames: 4\n" + random_bots("cd"));
  EXPECT_THAT(congkak({"standings", "--all"}).err, HasSubstr("never met"));
  play("name: bridge\ngames: 4\n" + random_bots("bc"));
  EXPECT_THAT(congkak({"standings", "--all"}).err, Not(HasSubstr("never met")));
  EXPECT_EQ(number(json({"standings", "--all"}), "b", "games"), 8);
}

TEST_F(Numbers, HistoryFollowsABotThroughItsVersions) {
  play("name: monday\ngames: 4\nbots: [{name: mine, command: congkak-bot-random}, ./low.sh]");
  const Json latest =
      play("name: tuesday\ngames: 4\nbots: [{name: mine, command: congkak-bot-greedy}, ./low.sh]");
  const Json history = json({"history", "mine"});
  ASSERT_EQ(history.size(), 2);
  EXPECT_EQ(history[0]["tournament"], "monday");
  EXPECT_EQ(history[0]["version"], 1);
  EXPECT_EQ(history[1]["version"], 2);
  EXPECT_EQ(history[1]["elo"], number(latest, "mine", "elo"));
  EXPECT_EQ(json({"standings", "--all"}).size(), 3);
}

TEST_F(Numbers, AChanceRepeatDrawsNoAdvice) {
  std::string book;
  for (int south = 1; south <= 7; ++south) {
    for (int north = 1; north <= 3; ++north)
      book += std::to_string(south) + "+" + std::to_string(north) + "\n";
  }
  folder().write("book.txt", book);
  play("name: once\ngames: 44\nopenings: {file: book.txt}\nbots: [./low.sh, ./high.sh]");
  EXPECT_THAT(congkak({"standings"}).err, Not(HasSubstr(kRepeatsWarning)));
  play("name: twice\ngames: 84\nopenings: {file: book.txt}\nbots: [./low.sh, ./high.sh]");
  EXPECT_THAT(congkak({"standings"}).err, HasSubstr("more or longer openings"));
}

}  // namespace
}  // namespace congkak::test
