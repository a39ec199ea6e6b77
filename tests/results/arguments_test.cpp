#include <filesystem>

#include <gmock/gmock.h>

#include "tests/support/arena.hpp"

namespace congkak::test {
namespace {

using testing::HasSubstr;

TEST(BadInput, GetsStatus2WithPlaceAndCauseAndWritesNothing) {
  const Arena arena;
  arena.folder().write("in/missing.yaml", "bots:\n  - congkak-bot-random\n  - no-such-bot\n");
  arena.folder().write("in/odd.yaml", "bots: [congkak-bot-random, congkak-bot-greedy]\ngames: 3\n");
  arena.folder().write("in/absent.yaml", "bots:\n  - congkak-bot-random\n  - submitted: blue\n");
  const std::string bot = "congkak-bot-random";
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{}, "Usage: congkak COMMAND"},
      {{"standing"}, "did you mean 'standings'?"},
      {{"run"}, "CONFIG is required"},
      {{"run", "nowhere.yaml"}, "nowhere.yaml: No such file"},
      {{"run", "in/missing.yaml"}, "missing.yaml:3: "},
      {{"run", "in/odd.yaml"}, "odd.yaml:2: "},
      {{"run", "in/absent.yaml"}, "absent.yaml:3: "},
      {{"run", "in/odd.yaml", "--dryrun"}, "did you mean '--dry-run'?"},
      {{"match", bot, bot, "extra"}, "unexpected argument 'extra'"},
      {{"match", bot, "./gone", "--name", "m"}, "bot B: "},
      {{"match", bot, "'open"}, "never closed"},
      {{"match", bot, bot, "--games", "3"}, "--games must be even"},
      {{"match", bot, bot, "--games", "ten"}, "--games must be a whole number"},
      {{"match", bot, bot, "--games"}, "--games"},
      {{"match", bot, bot, "--concurrency", "0"}, "--concurrency must be"},
      {{"match", bot, bot, "--move-ms", "5", "--clock-ms", "5"}, "not both"},
      {{"match", bot, bot, "--sprt", "5,-5"}, "the lower first"},
      {{"match", bot, bot, "--sprt", "nan,5"}, "ELO0 of --sprt must be a number"},
      {{"match", bot, bot, "--sprt", "5"}, "--sprt takes"},
      {{"match", bot, bot, "--alpha", "0.1"}, "--alpha needs --sprt"},
      {{"match", bot, bot, "--name", ""}, "--name: a name cannot be empty"},
      {{"match", bot, bot, "--name", "m", "--format", "xml"},
       "the choices are table, csv, json and excel"},
      {{"match", bot, bot, "--name", "m", "--db", "in"}, "in is not a file"},
      {{"board", "--rules", "holes=11"}, "--rules: holes must be a whole number from 2 to 10"},
      {{"board", "--moves", "1+1 1+2"},
       "--moves: step 2, 1+2, is illegal: south's hole 1 is empty"},
      {{"board", "--position", "7,7/0"}, "--position: a position has five fields"},
      {{"perft", "-1"}, "DEPTH must be"},
      {{"games", "--reason", "boredom"}, "--reason cannot be 'boredom'"},
      {{"standings"}, "there are no results in "}};
  for (const auto& [words, message] : cases) {
    const Finished done = arena.congkak(words);
    EXPECT_EQ(done.status, 2) << message;
    EXPECT_EQ(done.out, "");
    EXPECT_THAT(done.err, HasSubstr(message));
  }
  EXPECT_EQ(
      std::ranges::distance(std::filesystem::recursive_directory_iterator(arena.folder().path())),
      4);
}

TEST(Help, EveryCommandHasHelpAndIsInTheManual) {
  const Arena arena;
  const std::string manual = contents(source_file("docs/commands.md"));
  std::istringstream overview(arena.ok({"--help"}));
  int commands = 0;
  for (std::string line; std::getline(overview, line);) {
    if (!line.starts_with("  ")) continue;
    const std::string name = line.substr(2, line.find(' ', 2) - 2);
    EXPECT_THAT(arena.ok({name, "--help"}), HasSubstr("Usage: congkak " + name));
    EXPECT_TRUE(manual.find("`" + name) != std::string::npos) << name;
    ++commands;
  }
  EXPECT_GE(commands, 16);
  EXPECT_THAT(arena.ok({"--version"}), testing::ContainsRegex("^congkak [0-9]+\\.[0-9]+"));
}

TEST(Output, ThatCannotBeWrittenIsAFailure) {
  const Finished done =
      run({"sh", "-c", "exec \"$0\" board > /dev/full", product_program("congkak")});
  EXPECT_EQ(done.status, 1);
  EXPECT_THAT(done.err, HasSubstr("cannot write the output"));
}

TEST(Output, HasColourAndAMovingLineOnlyOnATerminal) {
  const Arena arena;
  arena.configure(
      "games: 2\nrules: holes=2,seeds=1\ntime: {move_ms: 60000}\nbots:\n  - congkak-bot-random\n" +
      arena.scripted_entry("slow", "go1:sleep=1500"));
  const auto on_terminal = [&](const std::string& name, const std::string& no_colour) {
    return run({"script", "-qec", "\"$CONGKAK\" run cup.yaml --name " + name, "/dev/null"},
               {.dir = arena.folder().path(),
                .env = {"TERM=xterm", "CONGKAK=" + product_program("congkak"), no_colour}})
        .out;
  };
  const std::string coloured = on_terminal("a", "NO_COLOR=");
  EXPECT_THAT(coloured, HasSubstr("\x1b[1m#"));
  EXPECT_THAT(coloured, HasSubstr("0/2 games (0%)"));
  EXPECT_THAT(on_terminal("b", "NO_COLOR=1"), testing::Not(HasSubstr("\x1b")));
  const Finished piped = arena.congkak({"run", "cup.yaml"});
  EXPECT_EQ((piped.out + piped.err).find_first_of("\x1b\r"), std::string::npos);
}

}  // namespace
}  // namespace congkak::test
