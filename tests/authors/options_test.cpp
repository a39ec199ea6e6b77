#include "tests/authors/author.hpp"

namespace congkak::test {
namespace {

using testing::HasSubstr;

class Options : public Author {
 protected:
  void configure_with(const std::string& options) const {
    configure(std::string(kPatience) + "games: 2\nconcurrency: 1\ntranscripts: said\nbots:\n" +
              "  - {name: a, command: congkak-bot-greedy, options: " + options + "}\n" +
              "  - {name: b, command: congkak-bot-greedy}\n");
  }
};

TEST_F(Options, ReachOnlyTheirBotInEveryGame) {
  configure_with("{tempo: 0.4, holes: [1, 2]}");
  ok({"run", "cup.yaml"});
  EXPECT_EQ(shell("grep -c '> game .* option.holes=1,2 option.tempo=0.4$' said/cup/a*").out, "2\n");
  EXPECT_EQ(shell("grep -c option said/cup/b*").out, "0\n");
}

TEST_F(Options, ArePartOfTheVersion) {
  configure_with("{tempo: 0.4}");
  ok({"run", "cup.yaml"});
  configure_with("{tempo: 0.5}");
  EXPECT_THAT(refusal({"run", "cup.yaml"}), HasSubstr("were `tempo=0.4` and are now `tempo=0.5`"));
  ok({"run", "cup.yaml", "--name", "again"});
  EXPECT_EQ(sql("SELECT version, options FROM bots WHERE bot = 'a'"), "1,tempo=0.4\n2,tempo=0.5");
  ok({"verify"});
}

TEST_F(Options, ThatWouldBreakALineAreRefused) {
  for (const char* options :
       {"{a: two words}", "{a b: 1}", "{a: \"1\\nquit\"}", "{a=b: 1}", "{a: {b: 1}}"}) {
    configure_with(options);
    EXPECT_THAT(refusal({"run", "cup.yaml"}), HasSubstr("cup.yaml:6:")) << options;
  }
  EXPECT_THAT(refusal({"match", "congkak-bot-greedy", "congkak-bot-greedy", "--first-option", "a"}),
              HasSubstr("--first-option"));
}

TEST_F(Options, MakeOneSideOfAMatchStronger) {
  const Json match = json(patiently({"match", "congkak-bot-alphabeta", "congkak-bot-alphabeta",
                                     "--first-option", "depth=3", "--second-option", "depth=1",
                                     "--openings", "random:6", "--seed", "1"}));
  EXPECT_EQ(match["bot"], "congkak-bot-alphabeta depth=3");
  EXPECT_GT(match["score"], 0.6);
}

TEST_F(Options, OfASubmissionLeaveItsPlainVersionTheCurrentOne) {
  ok({"new", "mybot", "--lang", "js"});
  ok(patiently({"submit", "mybot"}));
  ok(patiently({"match", "@mybot", "congkak-bot-random", "--first-option", "x=1", "--games", "2",
                "--name", "with"}));
  ok(patiently({"match", "@mybot", "congkak-bot-random", "--games", "2", "--name", "without"}));
  EXPECT_EQ(sql("SELECT options FROM entries JOIN bots USING (version_id) WHERE entries.bot = "
                "'mybot' ORDER BY tournament_id"),
            "x=1\n");
  ok({"verify"});
}

}  // namespace
}  // namespace congkak::test
