// Files as people save and mistype them, and files past the limits.

#include "arena/config/source.hpp"
#include "tests/config/fixture.hpp"

namespace congkak::arena {
namespace {

const std::string kClean = R"(name: Piala Zoë 🏆
format: round-robin
games: 1000
restart: true
time:
  move_ms: 10
bots:
  - name: a b
    command: one
    time:
      nodes: 5
  - two
)";

std::string gist(const TournamentSpec& spec) {
  std::string text = spec.name + " " + spec.format.name + " " +
                     std::to_string(spec.format.games.value_or(0)) +
                     (spec.run.restart ? " restart" : "");
  for (const auto& bot : spec.bots) {
    text += "|" + bot.name + "|" + bot.program.command.at(0) + "|" + to_string(bot.time);
  }
  return text;
}

const std::string kCleanGist =
    "Piala Zoë 🏆 round-robin 1000 restart|a b|one|move_ms=10000,nodes=5|two|two|move_ms=10";

std::string clean_with(std::string_view from, std::string_view to) {
  std::string text = kClean;
  replace_all(text, from, to);
  EXPECT_NE(text, kClean) << from;
  return text;
}

std::string repeated(std::string_view part, int times) {
  std::string text;
  while (times-- > 0) text += part;
  return text;
}

template <typename Unit>
std::string bytes_of(std::basic_string_view<Unit> units, bool big_endian) {
  std::string bytes;
  for (const Unit unit : units) {
    for (std::size_t i = 0; i < sizeof(Unit); ++i) {
      bytes += static_cast<char>(unit >> (8 * (big_endian ? sizeof(Unit) - 1 - i : i)));
    }
  }
  return bytes;
}

TEST_F(Config, SpellingsGiveTheCleanResult) {
  for (const std::string& text : {
           kClean,
           "\xEF\xBB\xBF" + kClean,
           "%YAML 1.2\n---\n" + kClean + "...\n",
           "---\n" + kClean + "---\n",
           "```yaml\n" + kClean + "```\n",
           "# caf\xE9 in Latin-1\n" + kClean + "\x1A",
           clean_with("\n", "\r\n"),
           clean_with("\n", "\r"),
           clean_with("\n", " \t\n\t\n"),
           clean_with("  ", "\t"),
           clean_with("\n  ", "\n\t"),
           clean_with(": ", ":\t"),
           clean_with(" ", "\xC2\xA0"),
           clean_with("true", "Yes"),
           clean_with("true", "'ON'"),
           clean_with("round-robin", "Round Robin"),
           clean_with("round-robin", "ROUND_ROBIN"),
           clean_with("move_ms", "Move-MS"),
           clean_with("games", "Games "),
           clean_with("1000", "\"1000\""),
           clean_with("1000", "1,000"),
           clean_with("1000", "1_000"),
           clean_with("1000", "1e3"),
           clean_with("1000", "1000.0"),
           clean_with("1000", "!!int 1000"),
           clean_with("ms: 10", "ms: 010"),
           clean_with("a b", "“a b”"),
       }) {
    std::string result;
    EXPECT_EQ(input_error([&] { result = gist(load(text)); }), "accepted") << text;
    EXPECT_EQ(result, kCleanGist) << text;
  }
}

TEST_F(Config, WideEncodingsGiveTheCleanResult) {
  constexpr std::u16string_view kUtf16 = u"\uFEFFname: Zoë 🏆\r\nbots: [a, b]\r\n";
  constexpr std::u32string_view kUtf32 = U"\uFEFFname: Zoë 🏆\r\nbots: [a, b]\r\n";
  for (const bool big_endian : {false, true}) {
    for (const std::size_t start : {0U, 1U}) {
      EXPECT_EQ(load(bytes_of(kUtf16.substr(start), big_endian)).config.text,
                "name: Zoë 🏆\nbots: [a, b]\n");
      EXPECT_EQ(load(bytes_of(kUtf32.substr(start), big_endian)).name, "Zoë 🏆");
    }
  }
}

TEST_F(Config, AppliesAnchorsAndMerges) {
  const auto spec = load(R"(
x-unused: 1
defaults: &fast {move_ms: 5, grace_ms: 1}
time: *fast
bots:
  - &first {name: a, command: one, time: {Move-MS: 7, <<: [{grace_ms: 2}, *fast]}}
  - <<: *first
    name: b
)");
  EXPECT_EQ(spec.conditions.time.move_ms, 5);
  EXPECT_EQ(spec.bots[1].name, "b");
  EXPECT_EQ(spec.bots[1].program, spec.bots[0].program);
  EXPECT_EQ(spec.bots[1].time, (TimeControl{.move_ms = 7, .grace_ms = 2}));
}

TEST_F(Config, PathsMayHaveAccentsAndSpaces) {
  const auto bot = folder.write_executable("Kelas é/bot Zoë", "");
  const auto spec = load_config(folder.write("Kelas é/piala ké.yml", "bots: [./bot Zoë, b]"));
  EXPECT_EQ(spec.name, "piala ké");
  EXPECT_TRUE(
      fs::equivalent(fs::path(spec.bots[0].program.dir) / spec.bots[0].program.command[0], bot));
}

TEST_F(Config, UnknownKeysGetAdvice) {
  expect_refused({
      {kTwoBots + "gaems: 2", 2, "unknown key 'gaems' in the config; did you mean 'games'?"},
      {kTwoBots + "time:\n  move: 2", 3, "in time; did you mean 'move_ms'?"},
      {kTwoBots + "move_ms: 2", 2, "inside 'time:'"},
      {kTwoBots + "limits: {zzz: 2}", 2, "use memory_mb, processes, scratch_mb or stack_mb"},
      {kTwoBots + "openings: {random:4}", 2, "a space must follow the colon"},
      {"tme: &t {move_ms: 2}\nbots: [a, {command: b, time: *t}]", 1, "did you mean 'time'?"},
      {"bots:\n- a\n- comand: b", 3, "in a bot; did you mean 'command'?"},
  });
}

TEST_F(Config, RefusesWhatYamlCppWouldLetPass) {
  expect_refused({
      {"games: 2\n" + kTwoBots + "games: 4", 3, "twice, first on line 1"},
      {"games: 2\n" + kTwoBots + "Games: 4", 3, "twice, first on line 1"},
      {"bots:\n- a\n- command: b\n  command: c", 4, "twice"},
      {kTwoBots + "---\ngames: 2", 2, "second document"},
      {"games:\n\n" + kTwoBots, 1, "games is empty"},
      {"name: ~\n" + kTwoBots, 1, "name is empty"},
      {"seed: ''\n" + kTwoBots, 1, "seed is empty"},
      {"time:\n" + kTwoBots, 1, "time is empty"},
      {"bots:\n  - a\n  -\n\n  - b", 3, "is empty"},
      {kTwoBots + "name: \"cup\ngames: 2\n", 2, "quote \""},
      {kTwoBots + "name: &n 'cup\ngames: 2\n", 2, "quote '"},
      {kTwoBots + "name: caf\xE9", 2, "save the file as UTF-8"},
      {kTwoBots + "seed: \"a\\0b\"", 2, "\\0"},
      {kTwoBots + "time: !include time.yaml", 2, "tag '!include'"},
      {kTwoBots + "time: {<<: 5}", 2, "merges maps"},
      {kTwoBots + "games: 1.000", 2, "decimals or thousands"},
      {"bots:\n  - a\n  - b\n    - c", 4, "line up the items"},
      {"bots: &a [x, *a]", 1, "inside the value"},
      {",", 1, "outside the settings"},
      {"", 1, "empty"},
      {"# only a comment\n", 1, "empty"},
      {"- a\n- b", 1, "not a list"},
      {"\x7F"
       "ELF\x02\x01",
       1, "plain text"},
  });
}

TEST_F(Config, ExplainsBrokenYaml) {
  expect_refused({
      {"name: x\ngames:20\n" + kTwoBots, 2, "as in 'games: 20'"},
      {"games = 20\n" + kTwoBots, 1, "not ="},
      {"name: \"cup\ngames: 2\nrules: \"standard\"\n" + kTwoBots, 1, "not closed"},
      {"bots: [a, b\ngames: 2\nname: x\n", 1, "not closed"},
      {kTwoBots + "name: Cup: final", 2, "needs quotes"},
      {kTwoBots + "database: \"C:\\results\\data.db\"", 2, "single quotes"},
      {kTwoBots + "time: *fast", 2, "no &anchor"},
      {"bots:\n- a\n- @team", 3, "submitted: NAME"},
      {"bots:\n- a\n- command: \"my bot\" --fast", 3, "closing quote"},
      {"bots:\n  - name: a\n   command: b\n", 3, "indented"},
      {"bots:\n- a\n- command: b\n  time:\n\tname: c", 4, "width of a tab"},
  });
}

TEST_F(Config, RefusesWhatIsPastTheLimits) {
  std::string bomb = "x-0: &a0 [x, x, x, x, x, x, x, x, x, x]\n";
  for (int level = 1; level < 9; ++level) {
    const std::string name = std::to_string(level);
    bomb.append("x-").append(name).append(": &a").append(name).append(" [");
    bomb.append(repeated("*a" + std::to_string(level - 1) + ",", 10)).append("]\n");
  }
  expect_refused({
      {bomb, 6, "above the limit of 8 MiB"},
      {"bots: " + repeated("[", 5000), 1, "at most 32 deep"},
      {repeated("- ", 5000), 1, "at most 32 deep"},
      {"bots: [" + repeated("a,", kMostBots + 1) + "]", 1, "at most 5,100 bots"},
  });
  EXPECT_THAT(input_error([&] { load(kTwoBots + std::string(std::size_t{1} << 20, '\n')); }),
              testing::HasSubstr("above the limit of 1024 KiB"));
}

TEST_F(Config, TakesTheLargestNumberOfBots) {
  std::string text = "bots:\n";
  for (int i = 0; i < kMostBots; ++i) text += "- ab --depth " + std::to_string(i) + "\n";
  EXPECT_EQ(load(text).bots.back().name, "ab --depth 5099");
}

}  // namespace
}  // namespace congkak::arena
