// `congkak play`, with a person who types ahead.

#include "tests/check/fixture.hpp"

namespace congkak {
namespace {

class Play : public BotCommand {
 protected:
  std::string play(const std::string& bot, const std::string& typed,
                   const std::vector<std::string>& options = {}) const {
    const auto finished = test::run(command("play", bot, options), {.input = typed});
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished.out;
  }
};

TEST_F(Play, AWholeGameIsToldAndCanBeReplayed) {
  std::string typed;
  for (int i = 0; i < 100; ++i) typed += "3\n2\n1\n";
  const std::string rules = "holes=3,seeds=3";
  const std::string out = play(write({}), typed, {"--rules", rules, "--seat", "north"});
  EXPECT_THAT(out,
              testing::HasSubstr("bot lifted 3 from s1; landed at home.\nYou lifted 3 from n3"));
  const auto steps = out.rfind("Steps: ");
  ASSERT_NE(steps, std::string::npos);
  const auto board = test::run({test::product_program("congkak"), "board", "--rules", rules,
                                "--moves", out.substr(steps + 7)});
  EXPECT_THAT(board.out, testing::HasSubstr("The game is over"));
  EXPECT_THAT(out, testing::HasSubstr(board.out.substr(0, board.out.find("Position"))));
}

TEST_F(Play, MistakesAreAskedAgainAndChoicesTakenBack) {
  const std::string out = play(write({}), "undo\n\n8\nhelp\n4\nundo\nS1\r\n1\n");
  for (const char* said : {"no choice of yours", "'8' is not one of your holes", "facing hole",
                           "Your hole 1 is empty", "You left the game.\nSteps: 1+1\n"}) {
    EXPECT_THAT(out, testing::HasSubstr(said));
  }
}

TEST_F(Play, HelpGivesTheRulesOfThisGame) {
  const auto relays = testing::HasSubstr("lifted and sown on");
  EXPECT_THAT(play(write({}), "help\n"), testing::AllOf(relays, testing::HasSubstr("passes")));
  EXPECT_THAT(play(write({}), "help\n", {"--rules", "kalah"}),
              testing::AllOf(testing::Not(relays), testing::HasSubstr("South begins"),
                             testing::HasSubstr("as soon as one row is empty")));
}

TEST_F(Play, StartsAfterStepsAndKeepsATranscript) {
  const std::string out =
      play(write({}), "quit\n", {"--moves", "2+4", "--transcript", folder / "talk"});
  EXPECT_THAT(out, testing::HasSubstr("Steps: 2+4 n3"));
  EXPECT_THAT(test::contents(folder / "talk"), testing::HasSubstr("move id=1 hole=3"));
  EXPECT_EQ(test::run(command("play", write({}), {"--moves", "s1"})).status, 2);
}

TEST_F(Play, ABotsFaultIsAWin) {
  EXPECT_THAT(play(write({.go = "echo move id=$id hole=9"}), "1\n"),
              testing::HasSubstr("You win: bot lost by a fault (illegal)"));
  EXPECT_THAT(play(write({.greet = "echo oh no >&2; exit 1"}), ""),
              testing::AllOf(testing::HasSubstr("(startup)"), testing::HasSubstr("oh no")));
}

}  // namespace
}  // namespace congkak
