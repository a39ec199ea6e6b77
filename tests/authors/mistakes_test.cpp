#include "tests/authors/author.hpp"

namespace congkak::test {
namespace {

using testing::HasSubstr;

class Mistakes : public Author {
 protected:
  /// Analysed games on a small board, in which `weak` plays at random.
  void play(const std::string& more = "", const std::string& goal = "win") const {
    configure(std::string(kPatience) + "rules: holes=4,seeds=3\nseed: 1\nconcurrency: 1\n" + more +
              "bots:\n  - {name: weak, command: congkak-bot-random}\n" +
              "  - {name: greedy, command: congkak-bot-greedy}\n");
    ok({"run", "cup.yaml"});
    ok({"analyze", "--goal", goal, "--memory", "32M"});
  }

  Json judged(Words words) const {
    words.insert(words.end(), {"--memory", "32M"});
    return json(patiently(words));
  }

  static constexpr const char* kSolver = "congkak-bot-solver";
};

TEST_F(Mistakes, PositionsHasARowForEachAnswerFromTheChoosersSide) {
  play();
  const Json rows = json({"positions"});
  EXPECT_EQ(std::to_string(rows.size()), sql("SELECT count(*) FROM answers"));
  int races = 0;
  for (const Json& row : json({"positions", "--limit", "3"})) {
    const Json board = json({"board", "--rules", row["rules"], "--position", row["position"]});
    const int me = row["seat"] == "north" ? 1 : 0;
    EXPECT_EQ(row["mine"], board[row["seat"].get<std::string>()]);
    EXPECT_EQ(row["homes"], Json({board["homes"][me], board["homes"][1 - me]}));
    EXPECT_EQ(row["result"] == "win", row["margin"] > 0);
    EXPECT_EQ(row["hand"].is_null(), row["phase"] != "race");
    races += row["phase"] == "race" ? 1 : 0;
  }
  EXPECT_GT(races, 0);
  EXPECT_EQ(std::to_string(json({"positions", "--mistakes", "--bot", "weak"}).size()),
            sql("SELECT count(*) FROM verdicts WHERE bot = 'weak' AND verdict = 'mistake'"));
}

TEST_F(Mistakes, AskRepeatsAStoredMistakeInEachFormOfPosition) {
  play();
  const Json mistake = json({"positions", "--mistakes", "--bot", "weak"}).at(0);
  const std::string bot =
      scripted("go:shout=hmm 'go:say=info id={id} depth=9{n}' 'go:reply=move id={id} hole=" +
               mistake["hole"].dump() + "{n}'");
  const Json stored = judged({"ask", bot, "--game", mistake["game"].dump(), "--step",
                              mistake["step"].dump(), "--seat", mistake["seat"]});
  for (const char* key : {"hole", "verdict", "better_hole", "position", "value"})
    EXPECT_EQ(stored[key], mistake[key]) << key;
  EXPECT_THAT(stored["stderr"].get<std::string>(), HasSubstr("hmm"));
  EXPECT_EQ(stored["info"], "depth=9");
  EXPECT_EQ(judged({"ask", kSolver, "--rules", mistake["rules"], "--position", mistake["position"],
                    "--seat", mistake["seat"]})["verdict"],
            "kept");
  EXPECT_EQ(judged({"ask", kSolver, "--moves", "1+1"})["hole"], 2);
}

TEST_F(Mistakes, AskShowsAFaultAndRefusesWhatCannotBeAsked) {
  EXPECT_EQ(judged({"ask", scripted("go:exit=3")})["fault"], "crash");
  play();
  EXPECT_THAT(refusal({"ask", kSolver, "--game", "1", "--step", "999"}), HasSubstr("step 999"));
  EXPECT_THAT(refusal({"ask", kSolver, "--game", "1"}), HasSubstr("--step"));
  EXPECT_THAT(refusal({"ask", kSolver, "--position", "0,0/3/0,0/1/over"}), HasSubstr("over"));
}

TEST_F(Mistakes, ATestSetTellsWhatGotBetter) {
  play();
  for (const std::string format : {"csv", "excel", "json"}) {
    folder().write("set", ok({"positions", "--mistakes", "--format", format}));
    const Json test = judged({"test", kSolver, "set", "--against", "congkak-bot-random"});
    EXPECT_EQ(test["share"], 1) << format;
    EXPECT_LT(test["other_share"], 1);
    EXPECT_EQ(test["worse"], 0);
    EXPECT_GT(test["better"], 0);
    EXPECT_EQ(test["better"], test["got_better"].size());
    EXPECT_GT(test["phases"].size(), 2U);
  }
  EXPECT_EQ(judged({"test", scripted("go:exit=3"), "set"})["share"], 0);
  folder().write("set", "seat,position\nsouth,\"1,2/0\"\n");
  EXPECT_THAT(refusal({"test", kSolver, "set"}), HasSubstr("set:2:"));
}

TEST_F(Mistakes, SeedsLostAreWhatTheSolverProves) {
  play("scoring: seeds\ngames: 4\n", "seeds");
  int checked = 0;
  for (const Json& row : json({"positions", "--mistakes", "--goal", "seeds", "--limit", "2"})) {
    if (row["phase"] != "turn") continue;
    const Json solved = json({"solve", "--goal", "seeds", "--memory", "32M", "--rules",
                              row["rules"], "--position", row["position"]});
    const double lead_lost =
        solved["value"].get<double>() - solved["moves"][row["hole"].dump()].get<double>();
    EXPECT_EQ(row["seeds_lost"], std::abs(lead_lost) / 2);
    ++checked;
  }
  EXPECT_GT(checked, 0);
  EXPECT_EQ(sql("SELECT count(*) FROM verdicts"), "0");
}

TEST_F(Mistakes, GamesStartFromThePositionsOfAnOpeningFile) {
  const std::string position =
      judged({"ask", kSolver, "--rules", "holes=4,seeds=3", "--moves", "2+1"})["position"];
  ASSERT_THAT(position, HasSubstr("hand="));
  folder().write("book.txt", position + "\n1,2,0,4/5/3,0,1,2/6/north n3\n");
  play("openings: {file: book.txt}\ngames: 4\n");
  EXPECT_EQ(sql("SELECT count(DISTINCT position), sum(opening_steps) FROM games"), "2,2");
  EXPECT_EQ(json({"positions"}).dump().find("3,3,3,3/0"), std::string::npos);
  ok({"merge", database(), "--db", "copy.db"});
  EXPECT_EQ(json({"show", "1", "--db", "copy.db"}), json({"show", "1"}));
  ok({"verify", "--db", "copy.db"});
  ok({"report", "pages"});

  folder().write("book.txt", "1+2\n1,2,0,4/0/3,0,1,2/0/north\n");
  EXPECT_THAT(refusal({"run", "cup.yaml", "--name", "short"}), HasSubstr("book.txt:2:"));
}

TEST_F(Mistakes, TranscriptsNameEachGamesId) {
  for (const std::string batch : {"1", "4"}) {
    configure(
        std::string(kPatience) + "batch: " + batch +
        "\ngames: 8\nconcurrency: 2\ntranscripts: said\n" +
        "bots: [{name: a, command: congkak-bot-random}, {name: b, command: congkak-bot-random}]\n");
    ok({"run", "cup.yaml", "--name", "b" + batch});
    EXPECT_EQ(
        shell("cat said/b" + batch + "/a* | sed -n 's/.*game id \\([0-9]*\\).*/\\1/p' | sort -n")
            .out,
        sql("SELECT id FROM games WHERE tournament = 'b" + batch + "' ORDER BY id") + "\n");
  }
}

}  // namespace
}  // namespace congkak::test
