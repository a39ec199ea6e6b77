#include "tests/contest/lecturer.hpp"

namespace congkak::test {
namespace {

/// The teams a, b and c play alike, and all beat the reference, which gives up.
class ContestRulings : public Lecturer {
 protected:
  void describe(const std::string& more = "") const {
    configure(kSettings + more + R"(seed: a-seed-that-is-long-enough
games: 2
references: [{name: easy, command: ./easy.sh}]
stages:
  - {name: grading, format: gauntlet, marks: {easy: 8}}
  - {name: groups}
  - {name: final, format: knockout, top: 2}
)");
  }

  void SetUp() override {
    folder().write_executable("easy.sh", shell_bot("exit"));
    describe();
    for (const char* team : {"a", "b", "c"}) send(team);
  }

  Finished try_in_cup(Words words) const {
    words.insert(words.end(), {"--config", "cup.yaml"});
    return congkak(words);
  }
  std::string in_cup(const Words& words) const {
    const Finished done = try_in_cup(words);
    EXPECT_EQ(done.status, 0) << done.err;
    return done.out;
  }
  void send(const std::string& team) {
    folder().write("bot.sh", shell_bot(":") + "# " + std::to_string(++sent_) + "\n");
    in_cup({"submit", "bot.sh", "--name", team});
  }
  void play() const { ok({"run", "cup.yaml"}); }

  /// The teams' rated versions, such as `a1 b1`.
  std::string rated_in(const std::string& stage) const {
    return sql(
        "SELECT group_concat(bot || version, ' ') FROM (SELECT * FROM entries WHERE "
        "tournament = 'cup/" +
        stage + "' AND status = 'rated' AND bot != 'easy' ORDER BY bot)");
  }
  Json verdict_on(const std::string& team) const {
    const Json row = grades().at(team);
    return Json::array({row["status"], row["mark"]});
  }
  static Json verdict(const std::string& status, int mark) { return Json::array({status, mark}); }

 private:
  int sent_ = 0;
};

TEST_F(ContestRulings, ADisqualificationHoldsInWhatIsPlayedBeforeAndAfterIt) {
  in_cup({"disqualify", "a", "--note", "copied"});
  EXPECT_THAT(try_in_cup({"disqualify", "a"}).err, HasSubstr("already"));
  play();
  EXPECT_EQ(rated_in("grading") + "," + rated_in("final"), "b1 c1,b1 c1");
  EXPECT_EQ(verdict_on("a"), verdict("disqualified", 0));
  EXPECT_EQ(grades().at("a")["reason"], "copied");
  EXPECT_THAT(try_in_cup({"disqualify", "easy"}).err, HasSubstr("name the tournament"));

  in_cup({"disqualify", "a", "--undo"});
  play();
  EXPECT_EQ(verdict_on("a"), verdict("played", 8));
  for (const char* stage : {"grading", "final"}) in_cup({"publish", stage});
  EXPECT_THAT(in_cup({"disqualify", "b"}), HasSubstr("cup/final will change"));
  EXPECT_EQ(rated_in("grading") + "," + rated_in("groups"), "a1 c1,a1 c1");
  EXPECT_EQ(sql("SELECT name FROM tournament WHERE published"), "cup/grading");
  EXPECT_EQ(try_in_cup({"disqualify", "b", "--undo", "--tournament", "cup/groups"}).status, 2);
  ok({"verify"});
}

TEST_F(ContestRulings, RulingsOnTeamsSurviveTheirStageBeingRedoneOrDeleted) {
  send("b");
  play();
  in_cup({"disqualify", "a", "--tournament", "cup/grading"});
  in_cup({"replace", "b@1", "--tournament", "cup/grading"});
  for (const Words& command : {Words{"redo", "grading"},
                               {"delete", "cup/grading (set aside 1)", "--yes"},
                               {"delete", "cup/grading", "--yes"}}) {
    in_cup(command);
    play();
    EXPECT_EQ(rated_in("grading"), "b1 c1") << command[1];
    EXPECT_EQ(verdict_on("a"), verdict("disqualified", 0)) << command[1];
  }
  in_cup({"disqualify", "a", "--undo", "--tournament", "cup/grading"});
  in_cup({"replace", "b", "--undo", "--tournament", "cup/grading"});
  play();
  EXPECT_EQ(rated_in("grading"), "a1 b2 c1");
  ok({"verify"});
}

TEST_F(ContestRulings, RedoKeepsTheGamesButNothingShowsOrCountsThem) {
  EXPECT_THAT(try_in_cup({"redo", "grading"}).err, HasSubstr("has not been played"));
  play();
  for (const char* stage : {"grading", "groups", "final"}) in_cup({"publish", stage});
  const long games = count_games();
  in_cup({"redo", "cup/grading"});
  EXPECT_EQ(count_games(), games);
  EXPECT_EQ(sql("SELECT name FROM tournament WHERE published"), "cup/groups");
  EXPECT_EQ(verdict_on("a")[1], nullptr);
  EXPECT_EQ(sql("SELECT DISTINCT status FROM games WHERE tournament GLOB '*aside*'"), "unrated");
  EXPECT_THAT(ok({"standings", "--format", "csv"}), Not(HasSubstr("easy")));
  ok({"report", "site"});
  EXPECT_EQ(shell("grep -rl 'set aside' site/data").out, "");

  play();
  describe("scoring: seeds\n");
  EXPECT_THAT(congkak({"run", "cup.yaml"}).err,
              HasSubstr("congkak redo cup/grading --config cup.yaml"));
  for (const char* stage : {"grading", "groups", "final"}) in_cup({"redo", stage});
  play();
  EXPECT_EQ(sql("SELECT scoring, count(*) FROM tournaments GROUP BY 1"), "games,4\nseeds,3");
  EXPECT_EQ(verdict_on("a"), verdict("played", 8));
  ok({"verify"});
}

TEST_F(ContestRulings, AReplacementInTheWholeContestIsGradedAndItsUndoRestoresTheTeamsChoice) {
  send("a");
  send("a");
  in_cup({"teams", "final", "a@2"});
  in_cup({"replace", "a@1"});
  play();
  EXPECT_EQ(rated_in("grading") + "," + rated_in("groups"), "a1 b1 c1,a1 b1 c1");
  in_cup({"replace", "a", "--undo"});
  play();
  EXPECT_EQ(rated_in("grading"), "a2 b1 c1");
}

TEST_F(ContestRulings, TheFiltersOfVoidCoverEveryStage) {
  play();
  const std::string voided =
      "SELECT tournament, count(*) FROM games WHERE status = 'void' AND tournament != 'cup/final' "
      "GROUP BY 1";
  in_cup({"void", "--bot", "c"});
  EXPECT_EQ(sql(voided), "cup/grading,2\ncup/groups,4");
  in_cup({"void", "--bot", "c", "--undo"});
  EXPECT_EQ(sql(voided), "");
  in_cup({"void", "--bot", "c", "--limit", "3"});
  EXPECT_EQ(sql(voided), "cup/grading,2\ncup/groups,1");
}

TEST_F(ContestRulings, FeedbackGivesEachStagesPlaceAndMarks) {
  play();
  in_cup({"feedback", "pages", "--games", "0", "--memory", "64M"});
  EXPECT_THAT(contents(folder() / "pages/c.html"),
              AllOf(HasSubstr("<b>3rd of 3</b> overall"),
                    HasSubstr("<th>grading<td>1<td>joint 1st of 3<td>8 of 8"),
                    HasSubstr("<th>final<td><td>did not play"), HasSubstr("<b>8 of 8</b>")));
}

TEST_F(Lecturer, FeedbackShowsEachPositionOnce) {
  // Without openings, these two bots play the same two games again and again.
  configure(R"(name: cup
rules: holes=4,seeds=3,opening=sequential
openings: start
time: {move_ms: 60000, startup_ms: 60000}
references: [{name: hard, command: congkak-bot-alphabeta --depth 8}]
stages: [{name: grading, format: gauntlet, games: 12}]
)");
  ok({"submit", folder().write("a.sh", shell_bot(":")), "--config", "cup.yaml"});
  ok({"run", "cup.yaml"});
  ok({"feedback", "pages", "--config", "cup.yaml", "--memory", "64M", "--games", "12"});
  const std::string positions = "grep -o -- '--position .*' pages/a.html | sort | uniq ";
  EXPECT_NE(shell(positions).out, "");
  EXPECT_EQ(shell(positions + "-d").out, "");
}

class LargeCourse : public Lecturer {
 protected:
  void describe(int teams) const {
    std::string roster = "team\n";
    for (int team = 0; team < teams; ++team) roster += "t" + std::to_string(team) + "\n";
    folder().write("teams.csv", roster);
    configure(R"(name: cup
teams: teams.csv
time: {clock_ms: 18000}
games: 10
references:
  - {name: r1, command: congkak-bot-random}
  - {name: r2, command: congkak-bot-random}
  - {name: r3, command: congkak-bot-random}
stages:
  - {name: grading, format: gauntlet}
  - {name: groups, format: swiss, swiss: {rounds: 5}}
  - {name: final, format: knockout, top: 8}
)");
  }
};

TEST_F(LargeCourse, ADryRunCountsEachStagesGamesAndCoreHours) {
  describe(100);
  Json found = Json::array();
  for (const Json& stage : json({"run", "cup.yaml", "--dry-run"}))
    found.push_back({stage["teams"], stage["planned"], stage["core_hours"]});
  // A game is two clocks of 18 s, which is a hundredth of an hour.
  EXPECT_EQ(found, Json::parse("[[100, 3000, 30], [100, 2500, 25], [8, 70, 0.7]]"));
}

TEST_F(LargeCourse, MoreTeamsThanAContestHoldsAreRefusedAtOnce) {
  describe(5000);
  ok({"run", "cup.yaml", "--dry-run"});
  ok({"submit", folder().write("t0.sh", shell_bot(":")), "--config", "cup.yaml"});
  describe(5001);
  for (const Words& command : {Words{"run", "cup.yaml", "--dry-run"},
                               {"run", "cup.yaml"},
                               {"host", "cup.yaml", "--port", "0"}}) {
    const Finished done = congkak(command);
    EXPECT_EQ(done.status, 2);
    EXPECT_THAT(done.err, HasSubstr("at most 5,000 teams"));
  }
}

}  // namespace
}  // namespace congkak::test
