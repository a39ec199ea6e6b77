#include "tests/authors/author.hpp"

namespace congkak::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Its choices depend on the game's seed and on all earlier requests of the game. It exits at the
/// request that its option `last` names.
constexpr const char* kForgetful = R"(import random, sys
for line in sys.stdin:
    word, *pairs = line.split()
    field = dict(pair.split("=", 1) for pair in pairs)
    if word == "congkak":
        print("ready", flush=True)
    if word == "game":
        random.seed(field["seed"])
        left = int(field.get("option.last", 1000))
    if word == "go":
        left -= 1
        if left == 0:
            sys.exit(3)
        print(f"move id={field['id']} hole={random.choice(field['legal'].split(','))}", flush=True)
)";

class Reproducing : public Author {
 protected:
  void write_bot(const std::string& options) const {
    folder().write("mybot/bot.py", kForgetful);
    folder().write("mybot/bot.yaml", "command: python3 bot.py\noptions: " + options + "\n");
  }
  Json ask(const std::string& bot, const std::string& game, const std::string& step,
           const Words& more = {}) const {
    Words words{"ask", bot,         "--game", game,       "--step", step, "--solver-nodes",
                "10",  "--threads", "1",      "--memory", "32M"};
    words.insert(words.end(), more.begin(), more.end());
    return json(words);
  }
};

TEST_F(Reproducing, TheInputIsWhatTheBotWasSent) {
  write_bot("{last: 5, other: 1}");
  // Without a clock, whose readings are only stored to three digits.
  ok(patiently({"match",
                "mybot",
                "congkak-bot-random",
                "--games",
                "2",
                "--name",
                "cup",
                "--openings",
                "random:3",
                "--rules",
                "lap=yes",
                "--scoring",
                "seeds",
                "--restart",
                "--concurrency",
                "1",
                "--transcripts",
                "said",
                "--first-option",
                "other=2",
                "--second-nodes",
                "7",
                "--second-move-ms",
                "500000"}));
  for (const std::string bot : {"mybot", "congkak-bot-random"}) {
    const std::string input = ok({"show", "1", "--input", bot}) + ok({"show", "2", "--input", bot});
    EXPECT_EQ(input, shell("sed -n 's/^[0-9:.]* > //p' said/cup/" + bot + "*").out);
    EXPECT_THAT(input, HasSubstr(bot == "mybot" ? "option.last=5 option.other=2\n"
                                                : " ms=500000 nodes=7\n"));
  }
  EXPECT_THAT(refusal({"show", "1", "--input", "nobody"}), HasSubstr("north or 'mybot'"));
}

TEST_F(Reproducing, AskUsesTheGamesSeedAndReachesAFault) {
  write_bot("{last: 5}");
  ok({"match", "mybot", "congkak-bot-random", "--games", "4", "--name", "cup", "--seed", "1",
      "--clock-ms", "600000", "--startup-ms", "600000"});
  for (const Json& game : json({"games"})) {
    const Json first = ask("congkak-bot-random", game["id"].dump(), "1");
    EXPECT_EQ(first["hole"], first["played_hole"]) << game;
  }
  const std::string fault =
      sql("SELECT length(moves) - length(replace(moves, ' ', '')) + 2 FROM games WHERE id = 1");
  EXPECT_THAT(ok({"show", "1", "--brief"}), HasSubstr(") at step " + fault + ", crash"));
  EXPECT_TRUE(ask("mybot", "1", fault)["fault"].is_null());
  const Json again = ask("mybot", "1", fault, {"--from-start"});
  EXPECT_THAT(again["detail"].get<std::string>(), HasSubstr("exited with status 3"));
  EXPECT_EQ(again["differing_steps"], Json::array());
  EXPECT_EQ(again["step"].dump(), fault);

  const Json earlier = ask("mybot", "1", fault, {"--from-start", "--option", "last=1"});
  EXPECT_EQ(earlier["step"], 1);
  EXPECT_FALSE(
      ask("mybot", "1", fault, {"--from-start", "--seed", "x"})["differing_steps"].empty());
  EXPECT_THAT(refusal({"ask", "mybot", "--game", "1", "--step", "999"}),
              HasSubstr("the fault came at step " + fault));
}

TEST_F(Reproducing, ASubmissionPlaysWithItsOwnOptionsAndMayChangeThem) {
  write_bot("{tempo: 1}");
  ok(patiently({"submit", "mybot"}));
  configure(std::string(kPatience) +
            "games: 2\nbots: [{submitted: mybot, options: {depth: 2}}, congkak-bot-random]\n");
  ok({"run", "cup.yaml"});
  EXPECT_THAT(ok({"show", "1", "--input", "mybot"}), HasSubstr("option.depth=2 option.tempo=1\n"));
  write_bot("{tempo: 3}");
  ok(patiently({"submit", "mybot"}));
  ok({"run", "cup.yaml"});
  ok({"replace", "mybot@3"});
  ok({"run", "cup.yaml"});
  EXPECT_THAT(ok({"show", "3", "--input", "mybot"}), HasSubstr("option.depth=2 option.tempo=3\n"));
}

TEST_F(Reproducing, AMatchPlaysAGitRevisionAndLeavesTheWorkTreeAlone) {
  const auto in_shell = [&](const std::string& script) {
    const Finished done = shell(
        "export XDG_CACHE_HOME=$PWD/cache GIT_CONFIG_GLOBAL=/dev/null; set -e; cd repo; " + script);
    return done.out + done.err;
  };
  folder().write("repo/mybot/bot.py", kForgetful);
  folder().write("repo/mybot/bot.yaml",
                 "build: date +%N > built\ncommand: python3 bot.py\noptions: {last: 1}\n");
  const std::string match = "congkak match mybot@HEAD congkak-bot-random --games 2 --format json ";
  EXPECT_THAT(in_shell("git init -q; git add .; git -c user.name=a -c user.email=a@example.org "
                       "commit -qm first; echo 'command: false' > mybot/bot.yaml; " +
                       match),
              AllOf(HasSubstr("\"mybot@HEAD\""), HasSubstr("status 3")));
  const std::string built = "cat ../cache/congkak/revisions/*/mybot/built";
  const std::string first_build = in_shell(built);
  EXPECT_EQ(in_shell(match + ">/dev/null 2>&1; " + built), first_build);
  EXPECT_EQ(in_shell("git status --short"), " M mybot/bot.yaml\n");
  EXPECT_THAT(in_shell("congkak match mybot@2 mybot"), HasSubstr("written @NAME@N"));
}

TEST_F(Reproducing, AStartersRepositoryIgnoresWhatPlayLeavesBehind) {
  ok({"new", "mybot", "--lang", "python"});
  ok(patiently({"check", "mybot"}));
  EXPECT_THAT(shell("cd mybot; mkdir -p __pycache__ results; touch __pycache__/a results/a; git "
                    "init -q; git status --short")
                  .out,
              AllOf(HasSubstr("bot.py"), Not(HasSubstr("pycache")), Not(HasSubstr("results"))));
  folder().write("old/.gitignore", "mine\n");
  ok({"new", "old", "--lang", "python"});
  EXPECT_EQ(contents(folder() / "old/.gitignore"), "mine\n");
}

TEST_F(Reproducing, OptionsGoOnTopOfASettingsFile) {
  folder().write("settings.yaml", std::string(kPatience) +
                                      "rules: holes=4,seeds=3\nadjudicate: majority\nopenings:\n"
                                      "  - 1+2\nlimits: {memory_mb: 900}\n");
  const Words match{"match", "congkak-bot-random", "congkak-bot-random", "--games",
                    "2",     "--settings",         "settings.yaml"};
  const auto with = [&](const Words& more) {
    Words words = match;
    words.insert(words.end(), more.begin(), more.end());
    return words;
  };
  EXPECT_EQ(json(with({"--name", "cup", "--first-nodes", "5"}))["bot"],
            "congkak-bot-random move_ms=10000,nodes=5");
  EXPECT_EQ(sql("SELECT DISTINCT rules = 'holes=4,seeds=3' AND moves GLOB '1+2*' FROM games"), "1");
  EXPECT_THAT(refusal(with({"--scoring", "seeds"})), HasSubstr("'adjudicate' in settings.yaml"));
  EXPECT_THAT(refusal(with({"--rules", "standard"})), HasSubstr("give --openings too"));
  EXPECT_THAT(refusal(with({"--second-increment-ms", "5"})), HasSubstr("--second-clock-ms"));
  EXPECT_THAT(ok({"check", "congkak-bot-random", "--settings", "settings.yaml", "--transcript"}),
              HasSubstr("ms=600000"));
}

TEST_F(Reproducing, SolveLabelsEveryRowOfAFileAsItWouldAlone) {
  const Words positions{"1,2,0/4/3,0,1/1/north", "1+2", "1,2,0/4/3,0,1/1/north",
                        "0,0,0/7/0,0,0/5/over"};
  std::string text;
  for (const std::string& position : positions) text += position + "\n";
  folder().write("positions.txt", text);
  const auto solve = [&](const std::string& option, const std::string& value) {
    return Words{"solve",  option,  value,      "--rules", "holes=3,seeds=2",
                 "--goal", "seeds", "--memory", "32M"};
  };
  const Json rows = json(solve("--positions", "positions.txt"));
  ASSERT_EQ(rows.size(), positions.size());
  for (std::size_t i = 0; i < positions.size(); ++i)
    EXPECT_EQ(rows[i]["value"], json(solve("--moves", positions[i]))["value"]) << positions[i];
  EXPECT_EQ(rows[0]["steps"][rows[0]["best"][0].get<std::string>()], rows[0]["value"]);
  folder().write("positions.txt", text + "\n9+9\n");
  EXPECT_THAT(refusal(solve("--positions", "positions.txt")), HasSubstr("positions.txt:6:"));
}

}  // namespace
}  // namespace congkak::test
