// What each key means, and which keys do not go together.

#include "arena/config/bot_file.hpp"
#include "arena/config/overrides.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/random.hpp"
#include "tests/config/fixture.hpp"

namespace congkak::arena {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

OpeningSpec parse_openings_argument(const std::string& text, const Rules& rules) {
  RunSpec spec{.conditions = {.rules = rules}};
  apply_overrides({{"--openings", "", "openings", text}}, spec);
  return spec.conditions.openings;
}

std::vector<std::string> names_of(const TournamentSpec& spec) {
  std::vector<std::string> names(spec.bots.size());
  std::ranges::transform(spec.bots, names.begin(), &BotSpec::name);
  return names;
}

TEST_F(Config, AnOverrideTakesWhatAConfigTakes) {
  struct Case {
    std::string section;
    std::string key;
    std::string most;
    std::string too_much;
  };
  for (const Case& one :
       std::vector<Case>{{"sprt", "elo1", "2000", "2001"},
                         {"sprt", "alpha", "1e-9", "1e-10"},
                         {"time", "nodes", "9223372036854775807", "9223372036854775808"},
                         {"time", "move_ms", "86,400,000", "86400001"},
                         {"limits", "memory_mb", "16777216", "16777217"}}) {
    const auto errors = [&](const std::string& value) {
      std::vector<Override> given{{"--it", one.section, one.key, value}};
      if (one.section == "sprt") given.push_back({"", "sprt", "elo0", "0"});
      if (one.key == "alpha") given.push_back({"", "sprt", "elo1", "5"});
      std::string yaml = kTwoBots + one.section + ":\n";
      for (const Override& key : given) yaml += "  " + key.key + ": " + *key.value + "\n";
      TournamentSpec spec;
      return std::vector{input_error([&] { load(yaml); }),
                         input_error([&] { apply_overrides(given, spec); })};
    };
    EXPECT_THAT(errors(one.most), ElementsAre("accepted", "accepted"));
    EXPECT_THAT(errors(one.too_much),
                ElementsAre(HasSubstr(one.key + " must be"), testing::StartsWith("--it must be")));
  }
}

TEST_F(Config, ValidYamlIsReadAsItIs) {
  const BotFile bot = parse_bot_file(
      "command: ./bot\nenv: {A: \"1\u00a02\"}\nbuild: |\n  cat >Makefile <<END\n  bot:\n  \tcc "
      "bot.c\n  END\n  make\n",
      "bot.yaml");
  EXPECT_EQ(bot.build.back(), "cat >Makefile <<END\nbot:\n\tcc bot.c\nEND\nmake");
  EXPECT_EQ(bot.env.at("A"), "1\u00a02");
}

TEST_F(Config, OnlyBotsAreRequired) {
  const auto spec = load("bots:\n  - ./bin/one --fast\n  - python3 two.py\n");
  EXPECT_EQ(spec.name, "cup");
  EXPECT_EQ(spec.format.name, "round-robin");
  EXPECT_EQ(spec.conditions.time, TimeControl{});
  EXPECT_FALSE(spec.format.games || spec.conditions.seed || spec.run.freeze ||
               spec.run.concurrency);
  EXPECT_EQ(spec.run.database, "");
  EXPECT_EQ(spec.config.path, folder / "cup.yaml");
  EXPECT_THAT(names_of(spec), ElementsAre("one", "two.py"));
  EXPECT_EQ(spec.bots[0].program,
            (Program{.command = {"./bin/one", "--fast"}, .dir = folder.path()}));
  EXPECT_EQ(spec.bots[1].place, folder / "cup.yaml:3");
}

TEST_F(Config, ReadsEveryKey) {
  for (const char* file : {"mine/bot.py", "tables/x", "weights"}) folder.write(file, "");
  const auto spec = load_config(folder.write("configs/cup.yaml", R"(
name: autumn-cup
format: swiss
swiss: {rounds: 5}
rules: {rounds: 1, holes: 5, preset: langkawi}
games: 40
concurrency: 3
database: ../results/arena.db
time: {move_ms: 100, grace_ms: 0, startup_ms: 2000}
openings: {balanced: 6}
adjudicate: majority
seed: 0123
restart: true
sandbox: strict
freeze: false
transcripts: talk
read: ../tables
limits: {memory_mb: 512, processes: 9, scratch_mb: 7}
anchor: {bot: mine, elo: -12.5}
bots:
  - name: mine
    command: [python3, "my bot.py", 010, ""]
    dir: ../mine/
    env: {MODEL: small, DEBUG: no}
    limits: {memory_mb: 2048}
    read: [../weights]
  - submitted: team-blue@2
  - {submitted: team-blue, name: latest}
  - submitted: all
)"));
  EXPECT_EQ(spec.name, "autumn-cup");
  EXPECT_EQ(spec.format.name, "swiss");
  EXPECT_EQ(spec.format.setting("rounds"), 5);
  EXPECT_EQ(spec.conditions.rules, parse_rules("langkawi,holes=5"));
  EXPECT_EQ(spec.format.games, 40);
  EXPECT_EQ(spec.run.concurrency, 3);
  EXPECT_EQ(spec.run.database, folder / "results/arena.db");
  EXPECT_EQ(spec.conditions.time, (TimeControl{.move_ms = 100, .grace_ms = 0, .startup_ms = 2000}));
  EXPECT_EQ(to_string(spec.conditions.openings), "balanced=6");
  EXPECT_EQ(spec.conditions.adjudicate, Adjudication::majority);
  EXPECT_EQ(spec.conditions.seed, "0123");
  EXPECT_TRUE(spec.run.restart);
  EXPECT_EQ(spec.run.sandbox, SandboxMode::strict);
  EXPECT_EQ(spec.run.freeze, false);
  EXPECT_EQ(spec.run.transcripts, folder / "configs/talk");
  EXPECT_EQ(spec.anchor->elo, -12.5);
  ASSERT_THAT(names_of(spec), ElementsAre("mine", "team-blue", "latest", ""));
  EXPECT_EQ(spec.bots[0].program, (Program{{"python3", "my bot.py", "010", ""},
                                           folder / "mine",
                                           true,
                                           {{"MODEL", "small"}, {"DEBUG", "no"}},
                                           {folder / "tables", folder / "weights"}}));
  EXPECT_EQ(spec.bots[0].limits, (Limits{2048, 9, 7}));
  EXPECT_EQ(spec.bots[1].limits, (Limits{512, 9, 7}));
  EXPECT_EQ(spec.bots[1].submitted, (SubmissionRef{"team-blue", 2}));
  EXPECT_EQ(spec.bots[2].submitted, (SubmissionRef{"team-blue"}));
  EXPECT_EQ(spec.bots[3].submitted, SubmissionRef{});
  EXPECT_EQ(spec.bots[3].program, (Program{.grants = {folder / "tables"}}));
}

TEST_F(Config, ReadsTheSectionsOfFormats) {
  EXPECT_EQ(load("format: knockout\nknockout: {extra_games: 0}\n" + kTwoBots)
                .format.setting("extra_games"),
            0);
  EXPECT_EQ(load("format: league\nleague: {precision: 7.5}\nbots: [submitted: all]")
                .format.setting("precision"),
            7.5);
  EXPECT_EQ(load("sprt: {elo0: -1, elo1: +4}\n" + kTwoBots).format.sprt, (SprtSpec{-1, 4}));
  EXPECT_EQ(load("sprt: {elo0: 0, elo1: 5, alpha: .1, beta: 0.2, model: normalised}\n" + kTwoBots)
                .format.sprt,
            (SprtSpec{0, 5, 0.1, 0.2, true}));
}

TEST_F(Config, ABotsOwnBudgetReplacesTheTournaments) {
  const auto spec = load(R"(
time: {clock_ms: 5000, increment_ms: 50, nodes: 99, grace_ms: 7}
bots:
  - {command: a, time: {startup_ms: 1}}
  - {command: b, time: {move_ms: 500}}
  - {command: c, time: {nodes: 10}}
  - {command: d, time: {clock_ms: 100}}
)");
  EXPECT_EQ(to_string(spec.bots[0].time), "clock_ms=5000,increment_ms=50,nodes=99");
  EXPECT_EQ(spec.bots[1].time, (TimeControl{.move_ms = 500, .grace_ms = 7}));
  EXPECT_EQ(to_string(spec.bots[2].time), "move_ms=10000,nodes=10");
  EXPECT_EQ(to_string(spec.bots[3].time), "clock_ms=100,increment_ms=50");
}

TEST_F(Config, CommandsWithOneNameAreToldApart) {
  EXPECT_THAT(names_of(load("bots: [bin/ab, bin/ab --depth 2, python3 x/bot.py, python3 y/bot.py, "
                            "python3 z.py, pypy3 z.py, other -x]")),
              ElementsAre("ab", "ab --depth 2", "x/bot.py", "y/bot.py", "python3 z.py",
                          "pypy3 z.py", "other"));
  const std::string stem = "ab " + std::string(100, 'x');
  const auto names = names_of(load("bots: [" + stem + "1, " + stem + "2]"));
  EXPECT_NE(names[0], names[1]);
  EXPECT_EQ(names[0].size(), kMostNameCharacters);
}

TEST_F(Config, AFolderWithABotFileIsABot) {
  folder.write("my bot/bot.yaml", "command: node bot.js\nenv: {A: 1, B: 2}\n");
  const auto spec = load("bots:\n- my bot\n- {name: tuned, dir: my bot, env: {B: 3}}\n");
  EXPECT_THAT(names_of(spec), ElementsAre("my bot", "tuned"));
  EXPECT_EQ(spec.bots[1].program,
            (Program{{"node", "bot.js"}, folder / "my bot", true, {{"A", "1"}, {"B", "3"}}}));
}

TEST_F(Config, RefusesBadValues) {
  expect_refused({
      {kTwoBots + "games: 7", 2, "use 6 or 8"},
      {kTwoBots + "games: 0", 2, "from 2 to 100,000,000, not '0'"},
      {kTwoBots + "games: 2.5", 2, "whole number"},
      {kTwoBots + "games: 1e400", 2, "whole number"},
      {kTwoBots + "games: [2]", 2, "not a list"},
      {kTwoBots + "format: swis", 2, "did you mean 'swiss'?"},
      {kTwoBots + "restart: maybe", 2, "true or false"},
      {kTwoBots + "sandbox: true", 2, "auto, off or strict"},
      {kTwoBots + "rules: holes=11", 2, "from 2 to 10"},
      {kTwoBots + "rules:\n  holes: 5\n  lap: often", 4, "no or yes"},
      {kTwoBots + "time: 100", 2, "a map with move_ms"},
      {kTwoBots + "time: {move_ms: 1s}", 2, "not '1s'"},
      {kTwoBots + "openings: {random: 41}", 2, "from 1 to 40"},
      {kTwoBots + "openings: {random: 4, balanced: 4}", 2, "just one"},
      {kTwoBots + "openings: {file: gone.txt}", 2, "gone.txt: No such file"},
      {kTwoBots + "database: results/", 2, "names a folder"},
      {kTwoBots + "database: ..\\results\\a.db", 2, "with / between"},
      {kTwoBots + "transcripts: true", 2, "a folder to write them in"},
      {kTwoBots + "read: [gone]", 2, "there is no"},
      {kTwoBots + "name: " + std::string(65, 'x'), 2, "at most 64"},
      {kTwoBots + "name: \"a\\e[2J\"", 2, "'a\\x1b[2J': a name cannot hold control"},
  });
}

TEST_F(Config, RefusesKeysThatDoNotGoTogether) {
  expect_refused({
      {kTwoBots + "adjudicate: majority\nrules: rounds=2", 2, "rounds=1"},
      {kTwoBots + "adjudicate: majority\nscoring: seeds", 2, "every seed counts"},
      {kTwoBots + "swiss: {rounds: 3}", 2, "the format is round-robin"},
      {kTwoBots + "time: {move_ms: 1, clock_ms: 2}", 2, "keep one"},
      {kTwoBots + "time: {increment_ms: 2}", 2, "give clock_ms too"},
      {kTwoBots + "sprt: {elo0: 5, elo1: 5}", 2, "above elo0"},
      {kTwoBots + "sprt: {elo0: 5}", 2, "needs 'elo1:'"},
      {kTwoBots + "sprt: {elo0: 0, elo1: 5}\nformat: league", 2, "remove one"},
      {"bots: [a, b, c]\nsprt: {elo0: 0, elo1: 5}", 2, "exactly two"},
      {"bots: [greedy, b]\nanchor: {bot: gredy}", 2, "did you mean 'greedy'?"},
      {"format: gauntlet\nbots:\n- submitted: all\n- a", 3, "put one bot before"},
  });
}

TEST_F(Config, RefusesBadBots) {
  expect_refused({
      {"name: x\n", 1, "needs 'bots:'"},
      {"\nbots: [a]", 2, "at least two"},
      {"bots: a, b", 1, "a list with"},
      {"bots:\n- a\n- a", 3, "the bot on line 2 is called 'a' too"},
      {"bots:\n- {name: x, command: a}\n- {name: x, command: b}", 3, "called 'x' too"},
      {"bots:\n- submitted: x@1\n- submitted: x@2", 3, "its own 'name:'"},
      {"bots:\n- submitted: all\n- submitted: all", 3, "twice"},
      {"bots:\n- a\n- submitted: x@0", 3, "from 1"},
      {"bots:\n- a\n- submitted: x\n  command: b", 4, "remove 'command'"},
      {"bots:\n- a\n- name: x\n- command: b", 3, "needs 'command:'"},
      {"bots:\n- a\n- ./all", 3, "give it a 'name:'"},
      {"bots:\n- a\n- b | tee log", 3, "without a shell"},
      {"bots:\n- a\n- DEBUG=1 b", 3, "use env:"},
      {"bots:\n- a\n- python3 “my bot.py”", 3, "curly quote"},
      {"bots:\n- a\n- command: []", 3, "empty"},
      {"bots:\n- a\n- command: b\n  dir: gone", 4, "no folder"},
      {"bots:\n- a\n- dir: .", 3, "no bot.yaml"},
      {"bots:\n- a\n- command: b\n  env: [A=1]", 4, "a map such as"},
      {"bots:\n- a\n- command: b\n  env: {A=1}", 4, "'NAME: value'"},
  });
}

TEST_F(Config, TheDatabaseIsFoundThoughABotIsGone) {
  const auto path = folder.write("a/cup.yaml", "database: ../x.db\nbots: [{dir: gone}, b]");
  EXPECT_EQ(database_of_config(path), folder / "x.db");
  EXPECT_EQ(database_of_config(folder.write("b.yaml", kTwoBots)), "");
}

TEST_F(Config, ReadsOpeningFiles) {
  const auto book = folder.write(
      "my book.txt",
      "\xEF\xBB\xBF# caf\xE9\r\n1+3 s3 s7 n2 # sharp\r\n\r\n\"2+2\";;\r\n,,\r\n1+3,S3");
  for (const auto& openings :
       {load(kTwoBots + "openings: {file: my book.txt}").conditions.openings,
        load(kTwoBots + "openings: my book.txt").conditions.openings,
        parse_openings_argument(book, {}), parse_openings_argument("file:" + book, {}),
        parse_openings_argument("{file: '" + book + "'}", {})}) {
    EXPECT_THAT(openings.lines,
                ElementsAre(StepLine{"", parse_steps("1+3 s3 s7 n2")},
                            StepLine{"", parse_steps("2+2")}, StepLine{"", parse_steps("1+3 s3")}));
  }
}

TEST_F(Config, NamesTheBadLineOfAnOpeningFile) {
  const auto error_in = [&](const std::string& text, const std::string& rules = "standard") {
    return input_error(
        [&] { parse_openings_argument(folder.write("book", text), parse_rules(rules)); });
  };
  EXPECT_THAT(error_in("1+1\n\n1+3 x"), HasSubstr("book:3: step 2, 'x', is not a step"));
  EXPECT_THAT(error_in("1+1\ns1"), HasSubstr("book:2: step 1, s1, is illegal: both players"));
  EXPECT_THAT(error_in("# nothing\n"), HasSubstr("no openings"));
  const std::string tiny = "holes=2,seeds=1";
  Game game{State(parse_rules(tiny)), {}};
  for (Random random(1); !game.state.over();) game.play(random.step(game.state));
  EXPECT_THAT(error_in(congkak::to_string(game.log), tiny), HasSubstr("book:1: the game is over"));
}

TEST(OpeningsArgument, TakesEachSpelling) {
  for (const char* text : {"random:4", "random=4", "{random: 4}", "Random 4", " random : 4 "}) {
    EXPECT_EQ(to_string(parse_openings_argument(text, {})), "random=4") << text;
  }
  EXPECT_EQ(to_string(parse_openings_argument("balanced:6", {})), "balanced=6");
  EXPECT_EQ(to_string(parse_openings_argument("start", {})), "start");
  for (const char* text : {"random", "random:0", "random:41", "", "{", "no such file", "file:"}) {
    EXPECT_THAT(input_error([&] { parse_openings_argument(text, {}); }),
                testing::StartsWith("--openings"));
  }
}

TEST_F(Config, ReadsBotFiles) {
  const BotFile bot = load_bot_file(folder.write(
      "bot.yaml", "name: Siti’s bot\nbuild: javac *.java\ncommand: java Bot\nenv: {A: ''}\n"));
  EXPECT_EQ(bot.name, "Siti’s bot");
  EXPECT_THAT(bot.build, ElementsAre("sh", "-ec", "javac *.java"));
  EXPECT_THAT(bot.command, ElementsAre("java", "Bot"));
  EXPECT_EQ(bot.env.at("A"), "");
  EXPECT_THAT(parse_bot_file("command: a\nbuild: [make, -s]", "f").build,
              ElementsAre("make", "-s"));
  EXPECT_THAT(input_error([] { parse_bot_file("name: a\ncomand: b", "f"); }),
              HasSubstr("f:2: unknown key 'comand' in the file; did you mean 'command'?"));
}

TEST_F(Config, ABotArgumentIsACommandAFileOrAFolder) {
  const std::string here = fs::current_path();
  EXPECT_EQ(program_from_argument("ab --depth '1 2'"), (Program{{"ab", "--depth", "1 2"}, here}));
  const auto spaced = folder.write_executable("it's my bot", "");
  EXPECT_EQ(program_from_argument(spaced), (Program{{spaced}, here}));

  const auto script = folder.write("mine/bot.py", "");
  EXPECT_THAT(program_from_argument("python3 " + script).grants, ElementsAre());
  EXPECT_THAT(input_error([&] { program_from_argument(folder / "mine"); }),
              HasSubstr("no bot.yaml"));
  folder.write("mine/bot.yaml", "command: python3 bot.py");
  EXPECT_THAT(program_from_argument("python3 " + script).grants, ElementsAre(folder / "mine"));
  for (const char* path : {"mine", "mine/", "mine/bot.yaml"}) {
    EXPECT_EQ(program_from_argument(folder / path),
              (Program{{"python3", "bot.py"}, folder / "mine", true}));
    EXPECT_EQ(name_from_argument(folder / path), "mine");
  }
  for (const char* text : {"", " ", "''", "a 'b", "a > log"}) {
    EXPECT_THAT(input_error([&] { program_from_argument(text); }), HasSubstr("the bot '"));
  }
}

}  // namespace
}  // namespace congkak::arena
