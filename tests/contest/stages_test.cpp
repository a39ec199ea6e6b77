#include "tests/contest/lecturer.hpp"

namespace congkak::test {

namespace {

class Contest : public Lecturer {
 protected:
  void enter(const std::string& team, const std::string& bot) const {
    ok({"submit", product_program("congkak-bot-" + bot.substr(0, bot.find(' '))), "--name", team,
        "--command", "./congkak-bot-" + bot, "--config", "cup.yaml"});
  }

  void SetUp() override {
    folder().write_executable("ref.sh", shell_bot("echo info $id code=first"));
    configure(R"(name: cup
seed: a-seed-that-is-long-enough
scoring: seeds
openings: {random: 4}
time: {move_ms: 60000, startup_ms: 60000}
references: [{name: bronze, command: ./ref.sh}, {name: gold, command: congkak-bot-alphabeta --depth 7}]
stages:
  - {name: grading, format: gauntlet, games: 10}
  - {name: groups, games: 20}
  - {name: final, format: knockout, top: 2}
)");
    enter("weak", "random");
    enter("fair", "alphabeta --depth 2");
    enter("strong", "alphabeta --depth 5");
  }

  std::string finalists() const {
    return sql(
        "SELECT bot, version FROM entries WHERE tournament = 'cup/final' AND status = 'rated' "
        "ORDER BY 1");
  }
};

TEST_F(Contest, StagesAreSeededFromTheOneBeforeAndRulingsCarryThrough) {
  ok({"run", "cup.yaml"});
  EXPECT_EQ(sql("SELECT count(*), sum((south IN ('bronze', 'gold')) + (north IN ('bronze', "
                "'gold'))) FROM games GROUP BY tournament = 'cup/grading'"),
            "80,0\n60,60");
  EXPECT_EQ(finalists(), "fair,1\nstrong,1");
  auto sheet = grades();
  EXPECT_EQ(Json({sheet["strong"]["place"], sheet["fair"]["place"], sheet["weak"]["place"]}),
            Json({1, 2, 3}));
  EXPECT_EQ(sheet["fair"]["beats"], Json({"bronze"}));

  ok({"submit", product_program("congkak-bot-greedy"), "--name", "strong", "--config", "cup.yaml"});
  ok({"teams", "final", "strong@1", "--config", "cup.yaml"});
  ok({"replace", "strong@2", "--tournament", "cup/grading"});
  ok({"disqualify", "fair", "--tournament", "cup/groups", "--note", "copied"});
  ok({"run", "cup.yaml"});
  EXPECT_EQ(finalists(), "strong,2\nweak,1");
  sheet = grades();
  EXPECT_EQ(Json({sheet["fair"]["status"], sheet["fair"]["reason"], sheet["fair"]["place"],
                  sheet["strong"]["version"]}),
            Json({"disqualified", "copied", nullptr, 2}));
  EXPECT_EQ(congkak({"grades", "--config", "cup.yaml"}).err, "");
  ok({"verify"});
}

TEST_F(Contest, ANewFinalVersionIsNoticedAndPlaysWhileTheReferencesStay) {
  ok({"run", "cup.yaml"});
  folder().write_executable("ref.sh", shell_bot("echo info $id code=second"));
  enter("weak", "alphabeta --depth 4");
  EXPECT_THAT(congkak({"grades", "--config", "cup.yaml"}).err, HasSubstr("has changed for weak"));
  EXPECT_THAT(congkak({"run", "cup.yaml"}).err,
              HasSubstr("'bronze' has changed since it was copied"));
  EXPECT_EQ(sql("SELECT DISTINCT info FROM answers WHERE bot = 'bronze'"), "code=first");
  EXPECT_EQ(finalists(), "strong,1\nweak,2");
  EXPECT_EQ(congkak({"submit", "ref.sh", "--name", "gold", "--config", "cup.yaml"}).status, 1);
}

TEST_F(Lecturer, EqualResultsShareARankAndAPlace) {
  configure(std::string(kSettings) + "stages: [{name: all, games: 8}]");
  for (const std::string name : {"zul", "ali"})
    ok({"submit", folder().write(name + ".py", in_python(name)), "--config", "cup.yaml"});
  ok({"submit", folder().write("slip.sh", shell_bot(kExitUnlessChecked)), "--config", "cup.yaml"});
  const Json standings = json({"run", "cup.yaml"});
  EXPECT_EQ(Json({standings[0]["rank"], standings[1]["rank"], standings[2]["rank"]}),
            Json({1, 1, 3}));
  EXPECT_EQ(sql("SELECT rank FROM standings"), "1\n1\n3");
  auto sheet = grades();
  EXPECT_EQ(Json({sheet["ali"]["place"], sheet["zul"]["place"], sheet["slip"]["place"],
                  sheet["slip"]["faults"]}),
            Json({1, 1, 3, 16}));
}

TEST_F(Contest, FeedbackTellsATeamItsOwnStoryAndNobodyElses) {
  ok({"submit",
      folder().write(
          "crash.sh",
          shell_bot("case $fields in *homes=2?,*) echo '<b>last words' >&2; exit;; esac")),
      "--name", "<i>", "--config", "cup.yaml"});
  congkak({"submit", folder().write("broken.c", "int main() { oops }"), "--config", "cup.yaml"});
  ok({"run", "cup.yaml"});
  ok({"feedback", "pages", "--config", "cup.yaml", "--memory", "64M"});
  const std::string weak = contents(folder() / "pages/weak.html");
  EXPECT_THAT(
      weak, AllOf(HasSubstr("<th>bronze<td>"), HasSubstr("class=chosen"), HasSubstr("class=better"),
                  testing::ContainsRegex("a (win|loss) by [0-9]")));
  for (const char* foreign : {"strong", "fair", "last words", "src=", "href="})
    EXPECT_THAT(weak, Not(HasSubstr(foreign)));
  EXPECT_THAT(contents(folder() / "pages/%3Ci%3E.html"),
              AllOf(HasSubstr("&#60;b&#62;last words"), Not(HasSubstr("<i>"))));
  EXPECT_THAT(contents(folder() / "pages/broken.html"),
              AllOf(HasSubstr("was refused"), HasSubstr("int main() { oops }")));
  EXPECT_EQ(sql("SELECT count(*) > 0, min((v.step, v.hole, v.bot) = (a.step, a.hole, a.bot)) FROM "
                "seed_verdicts v JOIN answers a USING (game, answer) WHERE seeds_lost > 0"),
            "1,1");
}

TEST_F(Contest, OneTournamentIsReportedOrDeleted) {
  ok({"run", "cup.yaml"});
  ok({"report", "site", "--tournament", "cup/final"});
  EXPECT_EQ(shell("grep -rlE 'weak|bronze|cup/groups' site/data").out, "");
  EXPECT_EQ(shell("ls site/data/game-* | wc -l").out, "20\n");

  ok({"void", "1"});
  ok({"analyze", "2", "--nodes", "1000", "--memory", "64M"});
  const long games = count_games();
  EXPECT_EQ(shell("echo yes | congkak delete cup/grading").status, 2);
  EXPECT_EQ(count_games(), games);
  EXPECT_EQ(shell("echo cup/grading | congkak delete cup/grading").status, 0);
  EXPECT_EQ(count_games(), games - 60);
  ok({"verify"});
  ok({"run", "cup.yaml"});
  EXPECT_EQ(count_games(), games);
}

TEST_F(Lecturer, AnUnchangedStarterGetsNoMarksForTheSampleCoursesFirstReference) {
  // The starter in C++ looks furthest ahead. Only the milestone is played, with time to spare.
  std::string course = contents(source_file("configs/course.yaml"));
  course.replace(course.find("move_ms: 100"), 12, "move_ms: 60000");
  course.erase(course.find("  - {name: silver"),
               course.find("stages:") - course.find("  - {name: silver"));
  configure(course.substr(0, course.find("  - {name: grading")) +
            "seed: a-seed-that-is-long-enough\n");
  ok({"new", "starter", "--lang", "cpp"});
  ok({"submit", "starter", "--at", "2027-02-01 23:59", "--config", "cup.yaml"});
  ok({"run", "cup.yaml"});
  const Json starter = grades()["starter"];
  EXPECT_LT(starter["scores"]["bronze"].get<double>(), 0.4);
  EXPECT_EQ(starter["mark"], 0);
}

TEST_F(Lecturer, TheSampleContestIsSound) {
  EXPECT_EQ(json({"run", source_file("configs/contest.yaml"), "--dry-run"}).size(), 3U);
  EXPECT_EQ(json({"run", source_file("configs/course.yaml"), "--dry-run"}).size(), 3U);
}

}  // namespace

}  // namespace congkak::test
