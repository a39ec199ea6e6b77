#include <filesystem>

#include <gmock/gmock.h>

#include "engine/protocol/messages.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/random.hpp"
#include "tests/engine/random_rules.hpp"
#include "tests/support/subprocess.hpp"

namespace congkak {
namespace {

using testing::HasSubstr;
using testing::Not;

class Starters : public testing::Test {
 protected:
  test::Finished congkak(std::vector<std::string> words) const {
    words.insert(words.begin(), test::product_program("congkak"));
    return test::run(words, {.dir = folder.path(), .env = {"CONGKAK_DB=" + folder / "arena.db"}});
  }

  /// Its output, if it succeeds.
  static std::string succeeds(const test::Finished& finished) {
    EXPECT_EQ(finished.status, 0) << finished.out << finished.err;
    return finished.out;
  }

  test::TempFolder folder;
};

class EachStarter : public Starters, public testing::WithParamInterface<std::string> {};

TEST_P(EachStarter, BuildsInTheSandboxPassesTheCheckAndPlays) {
  succeeds(congkak({"new", "my bot", "--lang", GetParam()}));
  EXPECT_TRUE(test::exists(folder / "my bot/README.md"));
  EXPECT_THAT(succeeds(congkak({"check", "my bot", "--move-ms", "60000", "--startup-ms", "60000"})),
              Not(HasSubstr("warning")));

  // A person who tries the holes in turn plays a whole game, with burnt holes.
  std::string holes;
  for (int i = 0; i < 400; ++i) holes += "1\n2\n3\n4\n";
  const auto game =
      test::run({test::product_program("congkak"), "play", folder / "my bot", "--rules",
                 "holes=4,seeds=3,rounds=3", "--move-ms", "60000", "--startup-ms", "60000"},
                {.input = holes});
  EXPECT_THAT(succeeds(game), HasSubstr("The game is over"));

  const auto games_with = [&](const std::string& value) {
    succeeds(congkak({"match",
                      "my bot",
                      "congkak-bot-random",
                      "--games",
                      "4",
                      "--seed",
                      "1",
                      "--name",
                      value,
                      "--first-option",
                      "depth=" + value,
                      "--first-option",
                      "again_percent=" + value + "0",
                      "--rules",
                      "holes=5,seeds=2",
                      "--concurrency",
                      "1",
                      "--move-ms",
                      "60000",
                      "--startup-ms",
                      "60000"}));
    return succeeds(congkak(
        {"sql", "SELECT moves FROM games WHERE tournament = '" + value + "' ORDER BY number"}));
  };
  EXPECT_NE(games_with("0"), games_with("4")) << "it does not read its option";
}

INSTANTIATE_TEST_SUITE_P(Starters, EachStarter,
                         testing::Values("python", "cpp", "javascript", "java", "rust"),
                         [](const auto& language) { return language.param; });

TEST_F(Starters, TheCppOneLinksToTheInstalledKitOrToABuildFolder) {
  succeeds(congkak({"new", "bot", "--lang", "C++"}));
  std::filesystem::remove_all(folder / "bot/kit");
  const auto configure = [&](const std::string& build, const std::string& prefix) {
    succeeds(test::run({test::cmake_program(), "-S", folder / "bot", "-B", folder / build,
                        test::same_compiler(), "-DCMAKE_BUILD_TYPE=Debug",
                        "-DCMAKE_PREFIX_PATH=" + prefix}));
    succeeds(test::run({test::cmake_program(), "--build", folder / build}));
    succeeds(congkak({"check", "bot/bot", "--move-ms", "60000", "--startup-ms", "60000"}));
    std::filesystem::remove(folder / "bot/bot");
  };
  succeeds(test::run({test::cmake_program(), "--install", test::build_folder(), "--prefix",
                      folder / "prefix", "--component", "kit"}));
  configure("installed", folder / "prefix");
  configure("checkout", test::build_folder());
}

TEST_F(Starters, AScriptBesideItsBotFileFindsItsModules) {
  succeeds(congkak({"new", "mybot", "--lang", "py"}));
  succeeds(
      congkak({"check", "python3 mybot/bot.py", "--move-ms", "60000", "--startup-ms", "60000"}));
}

TEST_F(Starters, AScriptRunsByItself) {
  succeeds(congkak({"new", "mybot", "--lang", "js"}));
  succeeds(congkak({"check", "mybot/bot.js", "--move-ms", "60000", "--startup-ms", "60000"}));
}

TEST_F(Starters, NothingIsOverwritten) {
  folder.write("bot/rules.py", "mine");
  const auto refused = congkak({"new", "bot", "--lang", "python"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("bot/rules.py exists"));
  EXPECT_EQ(test::contents(folder / "bot/rules.py"), "mine");
  EXPECT_FALSE(test::exists(folder / "bot/bot.py"));
  EXPECT_EQ(congkak({"new", "bot/rules.py", "--lang", "java"}).status, 2);
}

TEST_F(Starters, AnUnknownLanguageIsRefused) {
  const auto refused = congkak({"new", "bot", "--lang", "pyton"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("did you mean 'python'?"));
  EXPECT_EQ(congkak({"new", "bot"}).status, 2);
  EXPECT_FALSE(test::exists(folder / "bot"));
}

TEST_F(Starters, ThePythonOnePlaysLocalGames) {
  succeeds(congkak({"new", "bot", "--lang", "python"}));
  folder.write("first.py", "def choose(state, me, ms): return state.legal(me)[0]\n");
  const std::vector<std::string> command{"python3",   "bot/local.py", "first.py",
                                         "--games=4", "--seed=1",     "--move-ms=60000"};
  EXPECT_EQ(succeeds(test::run(command, {.dir = folder.path()})), "wins 4, draws 0, losses 0\n");
}

/// A random game as python_rules.py reads it: each request, and the step that follows it.
void append_random_game(std::string& text, Random& random) {
  State state(test::random_rules(random, kMaxHoles, 12, 3));
  protocol::append_line(text, protocol::GameStart{.rules = state.rules});
  while (!state.over()) {
    for (const Seat seat : kSeats) {
      if (!state.to_choose(seat)) continue;
      protocol::append_line(text, protocol::Request{.seat = seat, .state = state});
      text.insert(text.size() - 1, " seat=" + std::string(to_string(seat)));
    }
    const Step step = random.step(state);
    text += "play step=" + to_string(step) + "\n";
    state.play(step);
  }
  protocol::append_line(text, protocol::GameEnd{.my_home = state.home(Seat::south),
                                                .their_home = state.home(Seat::north)});
}

TEST_F(Starters, ThePythonRulesAgreeWithTheVectorsAndTheEngine) {
  std::string games;
  Random random(1);
  for (int game = 0; game < 200; ++game) append_random_game(games, random);
  succeeds(test::run({"python3", test::source_file("tests/starters/python_rules.py")},
                     {.input = games}));
}

}  // namespace
}  // namespace congkak
