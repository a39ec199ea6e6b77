#include "tests/contest/lecturer.hpp"

namespace congkak::test {
namespace {

/// Every team beats the reference `easy`, which gives up, and none beats `hard`.
class Marks : public Lecturer {
 protected:
  static constexpr const char* kGauntlet =
      "  - {name: grading, format: gauntlet, marks: {easy: 8, hard: 2}}\n";
  static constexpr const char* kMilestone =
      "  - {name: week2, format: gauntlet, deadline: 2020-02-01 23:59, marks: {easy: 5}}\n";
  static constexpr const char* kRanked = "  - {name: groups, marks: {first: 5, last: 1}}\n";

  void describe(const std::string& stages, const std::string& deadline = "2020-03-01 23:59",
                const std::string& more = "") const {
    folder().write_executable("easy.sh", shell_bot("exit"));
    configure(kSettings + more + R"(seed: a-seed-that-is-long-enough
games: 2
zone: UTC
late: {days: 2, penalty: 12.5}
references: [{name: easy, command: ./easy.sh}, {name: hard, command: congkak-bot-alphabeta --depth 6}]
deadline: )" + deadline +
              "\nstages:\n" + stages);
  }

  Finished in_cup(Words words) const {
    words.insert(words.end(), {"--config", "cup.yaml"});
    return congkak(words);
  }
  void does(const Words& words) const {
    const Finished done = in_cup(words);
    ASSERT_EQ(done.status, 0) << done.err;
  }

  /// Each call makes a new version. A bot that `gives_up` passes the check, but loses every game.
  void send(const std::string& team, const std::string& time, bool gives_up = false) {
    const std::string on_go = gives_up ? kExitUnlessChecked : ":";
    folder().write("bot.sh", shell_bot(on_go) + "# " + std::to_string(++sent_) + "\n");
    time.empty() ? does({"submit", "bot.sh", "--name", team})
                 : does({"submit", "bot.sh", "--name", team, "--at", time});
  }

  /// By team.
  Json column(const std::string& field) const {
    Json values;
    for (const auto& [team, row] : grades()) values[team] = row.at(Json::json_pointer("/" + field));
    return values;
  }
  Json stage(const std::string& name) const {
    return by("stage", json({"status", "--config", "cup.yaml"})["stages"]).at("cup/" + name);
  }
  std::string entries(const std::string& stage) const {
    return sql(
        "SELECT bot || version FROM entries WHERE status = 'rated' AND bot NOT IN ('easy', "
        "'hard') AND tournament = 'cup/" +
        stage + "' ORDER BY 1");
  }

 private:
  int sent_ = 0;
};

TEST_F(Marks, EachDayBegunCostsThePenaltyAndLateWorkEntersNoRankedStage) {
  describe(std::string(kGauntlet) + kRanked);
  send("a", "2020-03-01 23:59:59");
  send("b", "2020-03-01 12:00");
  send("b", "2020-03-02 12:00", true);
  send("c", "2020-03-02 00:00:00");
  send("c", "2020-03-03 12:00", true);
  send("d", "2020-03-02 23:59:59");
  send("e", "2020-03-03 00:00:00");
  send("f", "2020-03-03 23:59:59");
  send("g", "2020-03-04 00:00:00");
  ok({"run", "cup.yaml"});
  EXPECT_EQ(column("days_late"), Json::parse(R"({"a":0,"b":0,"c":1,"d":1,"e":2,"f":2,"g":null})"));
  EXPECT_EQ(column("marks/grading"), Json::parse(R"({"a":8,"b":8,"c":7,"d":7,"e":6,"f":6,"g":0})"));
  EXPECT_EQ(column("mark"), Json::parse(R"({"a":13,"b":13,"c":7,"d":7,"e":6,"f":6,"g":0})"));
  EXPECT_EQ(entries("groups"), "a1\nb1");
  EXPECT_THAT(in_cup({"grades", "--format", "csv"}).out,
              HasSubstr(",marks.grading,marks.groups,mark,days_late,"));

  EXPECT_THAT(in_cup({"teams", "final", "g@1"}).err, HasSubstr("or in the late days"));
  does({"teams", "extend", "e", "2020-03-02 12:00", "--past"});
  does({"teams", "final", "b@2"});
  EXPECT_EQ(column("marks/grading"),
            Json::parse(R"({"a":8,"b":null,"c":7,"d":7,"e":7,"f":6,"g":0})"));
  ok({"run", "cup.yaml"});
  const Json b = grades()["b"];
  EXPECT_EQ(Json({b["version"], b["days_late"]}), Json({2, 1}));
  EXPECT_EQ(entries("groups"), "a1\nb1");
}

TEST_F(Marks, TheyFallEvenlyByPlaceAndADisqualifiedTeamGetsNone) {
  describe(std::string(kGauntlet) + kRanked);
  for (const std::string team : {"a", "b", "c"}) send(team, "");
  send("d", "", true);
  EXPECT_EQ(column("mark"), Json::parse(R"({"a":null,"b":null,"c":null,"d":null})"));
  ok({"run", "cup.yaml"});
  EXPECT_EQ(column("marks/groups"), Json::parse(R"({"a":5,"b":5,"c":5,"d":1})"));
  ok({"disqualify", "a", "--tournament", "cup/grading"});
  EXPECT_EQ(stage("groups")["state"], "out of date");
  EXPECT_EQ(column("marks/groups"), Json::parse(R"({"a":0,"b":null,"c":null,"d":null})"));
  ok({"run", "cup.yaml"});
  EXPECT_EQ(column("marks/groups"), Json::parse(R"({"a":0,"b":5,"c":5,"d":1})"));
  EXPECT_EQ(column("mark")["a"], 0);
}

TEST_F(Marks, AVersionThatARulingPutsInPaysItsOwnPenalty) {
  describe(kGauntlet);
  for (const char* team : {"a", "b"}) {
    send(team, "2020-03-01 12:00");
    send(team, "2020-03-02 12:00");
  }
  does({"teams", "final", "a@2"});
  ok({"run", "cup.yaml"});
  for (const char* version : {"a@1", "b@2"})
    does({"replace", version, "--tournament", "cup/grading"});
  ok({"run", "cup.yaml"});
  EXPECT_EQ(column("mark"), Json::parse(R"({"a": 8, "b": 7})"));
}

TEST_F(Marks, AMilestoneKeepsWhatWasOnTimeForIt) {
  describe(std::string(kMilestone) + kGauntlet, "2900-03-01 23:59");
  send("a", "");
  ok({"run", "cup.yaml"});
  EXPECT_THAT(stage("week2")["reason"].dump(), HasSubstr("--at"));
  EXPECT_TRUE(column("marks/week2")["a"].is_null());

  send("b", "2020-01-20 12:00");
  send("b", "2020-01-21 12:00");
  send("b", "2020-02-10 12:00");
  send("c", "2020-02-02 12:00");
  send("d", "2020-02-10 12:00");
  does({"teams", "final", "b@1"});
  does({"teams", "extend", "d", "2900-04-01 12:00"});
  ok({"run", "cup.yaml"});
  EXPECT_EQ(entries("week2"), "b2\nc1");
  EXPECT_EQ(entries("grading"), "");
  EXPECT_EQ(column("marks/week2"), Json::parse(R"({"a":0,"b":5,"c":4.38,"d":0})"));
  EXPECT_TRUE(column("mark")["b"].is_null());

  EXPECT_EQ(in_cup({"teams", "extend", "d", "2900-04-01 12:00", "--stage", "grading"}).status, 2);
  does({"teams", "extend", "d", "2020-02-11 12:00", "--stage", "week2", "--past"});
  does({"teams", "final", "b@1", "--stage", "week2"});
  ok({"run", "cup.yaml"});
  EXPECT_EQ(entries("week2"), "b1\nc1\nd1");
  EXPECT_EQ(column("marks/week2")["d"], 5);
}

TEST_F(Marks, AMilestonesDownloadThatIsTakenInLastDoesNotBecomeTheFinalWork) {
  describe(std::string(kMilestone) + kGauntlet);
  send("a", "");
  send("a", "2020-02-01 23:59");
  ok({"run", "cup.yaml"});
  EXPECT_EQ(entries("week2"), "a2");
  EXPECT_EQ(entries("grading"), "a1");
}

TEST_F(Marks, AnExtensionOrAVoidGameHoldsBackOnlyThatTeamsMark) {
  describe(std::string(kGauntlet) + "  - {name: final}\n");
  for (const std::string team : {"a", "b", "c"}) send(team, "2020-03-01 12:00");
  does({"teams", "extend", "c", "2900-01-01 12:00"});
  ok({"run", "cup.yaml"});
  EXPECT_EQ(entries("grading"), "a1\nb1");
  EXPECT_EQ(column("mark"), Json::parse(R"({"a":8,"b":8,"c":null})"));
  EXPECT_THAT(column("reason")["c"].dump(), HasSubstr("until 2900-01-01"));
  EXPECT_EQ(stage("final")["state"], "waiting");
  EXPECT_THAT(in_cup({"publish", "final"}).err, HasSubstr("waits for c"));

  ok({"void", sql("SELECT min(id) FROM games WHERE tournament = 'cup/grading' AND south = 'b'")});
  EXPECT_EQ(column("mark"), Json::parse(R"({"a":8,"b":null,"c":null})"));
  EXPECT_THAT(column("reason")["b"].dump(), HasSubstr("unfinished"));
}

TEST_F(Marks, NoneIsGivenForGamesUnderOtherSettingsOrReferences) {
  describe(kGauntlet);
  send("a", "");
  ok({"run", "cup.yaml"});
  const std::string file = contents(folder() / "cup.yaml");
  for (const auto& [before, now] : {std::pair<std::string, std::string>{"seeds=3", "seeds=4"},
                                    {"games: 2", "games: 4"},
                                    {"--depth 6", "--depth 5"}}) {
    configure(std::string(file).replace(file.find(before), before.size(), now));
    EXPECT_EQ(stage("grading")["state"], "out of date") << now;
    EXPECT_TRUE(column("mark")["a"].is_null()) << now;
    EXPECT_EQ(in_cup({"publish", "grading"}).status, 2);
  }
  ok({"run", "cup.yaml"});
  EXPECT_EQ(column("mark")["a"], 8);
}

TEST_F(Marks, LateWorkWithoutATimeGetsNoMarkUntilItHasOne) {
  describe(kGauntlet, "2020-03-01 23:59", "teams: teams.csv\n");
  folder().write("teams.csv", "team,id\nBlue,4413\n");
  folder().write("in/hassanali_LATE_4413_90001_bot.sh", shell_bot());
  does({"submit", "--all", "in"});
  does({"teams", "extend", "Blue", "2020-03-02 00:00", "--past"});
  EXPECT_EQ(column("status")["Blue"], "late");
  EXPECT_TRUE(column("mark")["Blue"].is_null());
  does({"submit", folder().write("bot.sh", shell_bot()), "--name", "Blue", "--at",
        "2020-03-02 09:00"});
  ok({"run", "cup.yaml"});
  EXPECT_EQ(column("mark")["Blue"], 7);
}

TEST_F(Marks, APublishedStageIsHiddenWhenItsGamesWouldChangeAndOnlyThen) {
  const std::string stages = std::string(kGauntlet) + "  - {name: final, format: knockout}\n";
  describe(stages, "2020-03-01 23:59", "teams: teams.csv\n");
  folder().write("teams.csv", "team\na\nb\nc\nd\n");
  for (const std::string team : {"a", "b", "c"}) send(team, "2020-03-01 12:00");
  send("d", "2020-03-09 12:00");
  ok({"run", "cup.yaml"});
  for (const std::string name : {"grading", "final"}) does({"publish", name});

  folder().write("teams.csv", "team\nd\nc\nb\na\n");
  const long games = count_games();
  ok({"run", "cup.yaml"});
  EXPECT_EQ(count_games(), games);
  EXPECT_EQ(stage("final")["published"], true);

  EXPECT_THAT(in_cup({"teams", "extend", "a", "2900-01-01 12:00"}).err,
              HasSubstr("goes back to hidden"));
  does({"teams", "extend", "a", "--undo"});
  EXPECT_EQ(stage("final")["published"], true);
  EXPECT_THAT(in_cup({"teams", "extend", "d", "2020-03-10 12:00", "--past"}).err,
              HasSubstr("cup/grading and cup/final will change"));
  const Json final = stage("final");
  EXPECT_EQ(Json({final["state"], final["published"]}), Json({"out of date", false}));
  EXPECT_THAT(in_cup({"grades"}).err, HasSubstr("cup/final is out of date"));
}

TEST_F(Marks, MistakesInTheFileAreRefusedWithTheirPlace) {
  for (const auto& [stages, error] :
       {std::pair{"  - {name: g, format: gauntlet, marks: {esay: 1}}\n", "'esay' is not one"},
        {"  - {name: g, format: gauntlet, marks: {easy: -1}}\n", "easy must be"},
        {"  - {name: g, marks: {first: 1, last: 2}}\n", "last must be"},
        {"  - {name: g, marks: {first: 1}}\n", "last"},
        {"  - {name: g, format: gauntlet, deadline: soon}\n", "soon"},
        {"  - {name: g}\n", "only in a gauntlet"}}) {
    describe(stages);
    EXPECT_THAT(in_cup({"teams"}).err, AllOf(HasSubstr("cup.yaml:"), HasSubstr(error)));
  }
}

}  // namespace
}  // namespace congkak::test
