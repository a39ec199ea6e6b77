#include "tests/hosting/hosted_cup.hpp"

namespace congkak::test {
namespace {

/// The hosted cup.yaml, and a second contest in the same database.
class TwoContests : public HostedCup {
 protected:
  void SetUp() override {
    // Its name starts like those of the first contest's tournaments.
    folder().write("resit.yaml",
                   "name: cup/resit\nrules: holes=4,seeds=3\ntime: {move_ms: 60000, startup_ms: "
                   "60000}\ngames: 2\nstages: [{name: final}]\n");
    open();
    upload(blue, in_python("cup"));
    await_ladder(blue, 1);
  }

  void enter_resit(const std::string& team, const std::string& config = "resit.yaml") const {
    Words words{"submit", folder().write("entry.py", in_python("resit")), "--name", team};
    if (!config.empty()) words.insert(words.end(), {"--config", config});
    ok(words);
  }
  std::map<std::string, Json> teams_of(const std::string& config) const {
    return by("team", json({"teams", "--config", config}));
  }
};

TEST_F(TwoContests, ShareNoTeamsVersionsRulingsOrResults) {
  EXPECT_TRUE(teams_of("resit.yaml").empty());
  for (const char* team : {"Blue", "Green"}) enter_resit(team);
  EXPECT_FALSE(teams_of("cup.yaml").contains("Green"));
  EXPECT_EQ(teams_of("cup.yaml").at("Blue")["uploads"], 1);
  EXPECT_EQ(teams_of("resit.yaml").at("Blue")["version"], 1);

  ok({"run", "resit.yaml"});
  EXPECT_EQ(sql("SELECT DISTINCT info FROM answers JOIN games ON id = game WHERE tournament = "
                "'cup/resit/final'"),
            "code=resit");
  EXPECT_EQ(sql("SELECT name, role, contest FROM tournaments"),
            "cup/ladder,ladder,cup\ncup/resit/final,stage,cup/resit");
  ok({"publish", "final", "--config", "resit.yaml"});
  EXPECT_EQ(got("", "GET /api/site")["tournaments"], Json::array({"cup/ladder"}));

  EXPECT_THAT(got(organiser, "GET /api/site").dump(), Not(testing::ContainsRegex("resit|Green")));
  const std::string game = sql("SELECT min(id) FROM games WHERE tournament = 'cup/resit/final'");
  EXPECT_EQ(ask(organiser, "GET /api/game?id=" + game).status, 404);
  EXPECT_EQ(ask(organiser, "POST /api/organiser/ruling?kind=void&target=" + game).status, 400);
  EXPECT_EQ(sql("SELECT count(*) FROM rulings"), "0");

  ok({"disqualify", "Blue", "--note", "copied", "--config", "resit.yaml"});
  const auto resit = by("team", json({"grades", "--config", "resit.yaml"}));
  EXPECT_EQ(resit.at("Blue")["reason"], "copied");
  EXPECT_EQ(grades().at("Blue")["status"], "played");

  const std::string other = json({"teams", "invite", "Blue", "--config", "resit.yaml"})[0]["token"];
  EXPECT_EQ(ask(other, "GET /api/team").status, 401);
  EXPECT_EQ(got(blue, "GET /api/team")["versions"].size(), 1U);
}

TEST_F(TwoContests, BothTakeWhatWasSubmittedWithoutAContestsFile) {
  enter_resit("Green", "");
  await_ladder(blue, 1);
  enter_resit("Blue");
  ok({"run", "resit.yaml"});
  for (const char* config : {"cup.yaml", "resit.yaml"})
    EXPECT_EQ(teams_of(config).at("Green")["version"], 1) << config;
}

TEST_F(TwoContests, ATournamentThatOnlyHasAStagesNameCannotBePublished) {
  ok({"match", "congkak-bot-random", "congkak-bot-greedy", "--games", "2", "--move-ms", "60000",
      "--name", "cup/final"});
  const Finished done = congkak({"publish", "final", "--config", "cup.yaml"});
  EXPECT_EQ(done.status, 2);
  EXPECT_THAT(done.err, HasSubstr("not played as a stage"));
}

}  // namespace
}  // namespace congkak::test
