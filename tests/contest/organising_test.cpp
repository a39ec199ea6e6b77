#include "tests/contest/lecturer.hpp"

namespace congkak::test {
namespace {

class Organising : public Lecturer {
 protected:
  void set_deadline(const std::string& deadline) const {
    folder().write("teams.csv", "team\nBlue\n");
    folder().write("cup.yaml", "teams: teams.csv\n" +
                                   (deadline.empty() ? "" : "deadline: " + deadline + " UTC\n"));
  }
  Finished extend(const std::string& time, const Words& more = {}) const {
    Words words{"teams", "extend", "Blue", time + " UTC", "--config", "cup.yaml"};
    words.insert(words.end(), more.begin(), more.end());
    return congkak(words);
  }
  Json deadline() const { return json({"teams", "--config", "cup.yaml"})[0]["deadline"]; }
};

TEST_F(Organising, AnExtensionNeverLeavesATeamLessTimeThanTheOthers) {
  set_deadline("2900-03-01 12:00");
  EXPECT_THAT(extend("2900-02-01 12:00").err, HasSubstr("before the contest's deadline"));
  EXPECT_EQ(extend("2900-03-05 12:00").status, 0);
  EXPECT_THAT(deadline().dump(), HasSubstr("2900-03-05"));
  set_deadline("2900-03-09 12:00");
  EXPECT_THAT(deadline().dump(), HasSubstr("2900-03-09"));
  set_deadline("");
  EXPECT_TRUE(deadline().is_null());
}

TEST_F(Organising, AnExtensionIntoThePastMustBeAskedFor) {
  set_deadline("2001-03-01 12:00");
  const Finished refused = extend("2001-03-05 12:00");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("--past"));
  EXPECT_THAT(deadline().dump(), HasSubstr("2001-03-01"));
  EXPECT_EQ(extend("2001-03-05 12:00", {"--past"}).status, 0);
  EXPECT_THAT(deadline().dump(), HasSubstr("2001-03-05"));
}

TEST_F(Organising, AContestsFileLeadsToOneDatabaseFromAnyFolder) {
  folder().write("site/cup.yaml", "join_code: rumah\n");
  const Finished done = shell(
      "set -e; mkdir other; cd other; ln -s ../site/cup.yaml cup.yaml\n"
      "congkak teams invite Blue --config ../site/cup.yaml; congkak teams invite Red --config "
      "cup.yaml\n"
      "test ! -e results; cd ../site; congkak sql 'SELECT count(*) AS n FROM teams' --format csv "
      ">&2");
  EXPECT_EQ(done.status, 0);
  EXPECT_THAT(done.err, testing::EndsWith("n\n2\n"));
}

TEST_F(Organising, ASecondDatabaseThatCouldBeMeantStopsTheCommand) {
  folder().write("site/cup.yaml", "join_code: rumah\n");
  ok({"match", "congkak-bot-random", "congkak-bot-greedy", "--games", "2", "--move-ms", "60000"});
  ok({"teams", "invite", "Blue", "--config", "site/cup.yaml"});
  ok({"teams", "invite", "Red", "--config", "site/cup.yaml", "--db", database()});
  for (const Words& command :
       {Words{"teams", "--config", "site/cup.yaml"}, Words{"run", "site/cup.yaml"},
        Words{"host", "site/cup.yaml", "--port", "0"}}) {
    const Finished done = congkak(command);
    EXPECT_EQ(done.status, 2);
    EXPECT_THAT(done.err,
                AllOf(HasSubstr(database()), HasSubstr(folder() / "site/results/arena.db")));
  }
}

TEST_F(Organising, AReportShowsAliasesAlsoWithoutASite) {
  // The student's name is the start of the team's, which must keep its own.
  folder().write("teams.csv", "team,name\n,Ali\nAli Baba,Siti\n");
  folder().write(
      "cup.yaml",
      kSettings +
          std::string("teams: teams.csv\nstages: [{name: final, format: knockout, games: 2}]\n"));
  for (const char* team : {"Ali", "Ali Baba"})
    ok({"submit", folder().write("bot.py", in_python()), "--name", team, "--config", "cup.yaml"});
  ok({"run", "cup.yaml"});
  ok({"disqualify", "Ali", "--tournament", "cup/final"});
  ok({"report", "site"});
  EXPECT_THAT(shell("cat site/data/*").out,
              AllOf(HasSubstr("Ali Baba wins the knockout"), Not(HasSubstr("\"Ali\""))));
  ok({"report", "site", "--private"});
  EXPECT_THAT(shell("cat site/data/*").out, HasSubstr("\"Ali\""));
}

TEST_F(Organising, AContestWhoseNameWasChangedSaysWhereItsEntriesAre) {
  folder().write("cup.yaml", kSettings + std::string("stages: [{name: final}]\n"));
  ok({"submit", folder().write("blue.py", in_python()), "--config", "cup.yaml"});
  folder().write("cup.yaml", "name: spring\nstages: [{name: final}]\n");
  EXPECT_THAT(congkak({"run", "cup.yaml"}).err, HasSubstr("only cup"));
}

}  // namespace
}  // namespace congkak::test
