#include <csignal>

#include <nlohmann/json.hpp>

#include "arena/common/files.hpp"
#include "tests/sandbox/harness.hpp"
#include "tests/sandbox/listener.hpp"
#include "tests/support/make_archive.hpp"
#include "tests/support/shell_bot.hpp"

namespace congkak::arena {
namespace {

using nlohmann::json;
using test::Finished;
using test::make_archive;

using test::shell_bot;

class SubmitTest : public ConfinedTest {
 protected:
  static Words command_line(Words words) {
    if (words.front() == "submit")
      words.insert(words.end(), {"--move-ms", "20000", "--startup-ms", "60000"});
    words.insert(words.begin(), test::product_program("congkak"));
    return words;
  }
  test::RunOptions here() const { return {.dir = folder_.path(), .env = {"CONGKAK_DB="}}; }
  Finished congkak(const Words& words) const { return test::run(command_line(words), here()); }
  json data(Words words) const {
    words.insert(words.end(), {"--format", "json"});
    const Finished run = congkak(words);
    EXPECT_LE(run.status, 1) << run.err;
    return json::parse(run.out);
  }
  /// The first column of each row, as text.
  Words column(const std::string& query) const {
    Words cells;
    for (const json& row : data({"sql", query})) {
      cells.push_back(row.front().is_string() ? row.front().get<std::string>()
                                              : row.front().dump());
    }
    return cells;
  }
  Words kept_folders() const {
    Words names;
    for (const auto& entry : fs::directory_iterator(folder_ / "results/arena.db-submissions")) {
      if (entry.is_directory()) names.push_back(entry.path().filename());
    }
    return names;
  }
};

using testing::ElementsAre;

TEST_F(SubmitTest, NewContentIsANewVersionAndTheSameChangesNothing) {
  folder_.write("bot.sh", shell_bot());
  const Words submit{"submit", "bot.sh", "--name", "Siti's bot"};
  const Finished first = congkak(submit);
  ASSERT_EQ(first.status, 0) << first.err;
  EXPECT_THAT(first.out, HasSubstr("Accepted Siti's bot as version 1"));
  const json again = data(submit);
  EXPECT_EQ(again["status"], "unchanged");
  EXPECT_THAT(kept_folders(), ElementsAre(again["hash"]));

  folder_.write("bot.sh", shell_bot() + "# better\n");
  EXPECT_EQ(data(submit)["version"], 2);
  folder_.write("bot.sh", "#!/bin/sh\nexit 3\n");
  EXPECT_EQ(congkak(submit).status, 1);
  EXPECT_THAT(column("SELECT version FROM submissions ORDER BY id"),
              ElementsAre("1", "1", "2", "null"));
  EXPECT_EQ(kept_folders().size(), 2U);

  fs::remove(folder_ / "bot.sh");
  const json match =
      data({"match", "@Siti's bot@1", "@Siti's bot", "--games", "2", "--move-ms", "20000"});
  EXPECT_EQ(match["wins"].get<int>() + match["draws"].get<int>() + match["losses"].get<int>(), 2);
}

TEST_F(SubmitTest, AFolderAndItsZipAreTheSameUploadAndACopyIsPointedOut) {
  const std::string yaml = "name: blue\r\ncommand: ./run\r\n";
  folder_.write_executable("mine/run", shell_bot());
  folder_.write("mine/bot.yaml", yaml);
  make_archive(folder_ / "final.zip",
               {{"v2\\run", shell_bot()}, {"v2\\bot.yaml", yaml}, {"__MACOSX/._v2", "x"}});
  EXPECT_EQ(data({"submit", "mine/"})["bot"], "blue");
  EXPECT_EQ(data({"submit", "final.zip"})["status"], "unchanged");
  EXPECT_THAT(congkak({"submit", "final.zip", "--name", "red"}).err,
              HasSubstr("the same as that of blue"));
  EXPECT_EQ(data({"submit", "mine", "--command", "sh run"})["version"], 2);
}

TEST_F(SubmitTest, TheDatabaseIsNotCopiedWithTheFolderThatHoldsIt) {
  folder_.write("src/run", shell_bot());
  const Words submit{"submit", ".", "--name", "here", "--command", "sh src/run"};
  EXPECT_EQ(data(submit)["status"], "accepted");
  const json again = data(submit);
  EXPECT_EQ(again["status"], "unchanged");
  const std::string copy =
      folder_ / "results/arena.db-submissions/" + again["hash"].get<std::string>();
  EXPECT_TRUE(test::exists(copy + "/src/run"));
  EXPECT_FALSE(test::exists(copy + "/results"));
}

TEST_F(SubmitTest, ABotMustPassTheCheckInOneOfTheGamesThatItIsEnteredFor) {
  const std::string bot = folder_.write("kalah.sh", shell_bot("case $legal in *7*) exit;; esac"));
  const auto submit_to = [&](const std::string& config) {
    folder_.write("config.yaml", config);
    fs::remove_all(folder_ / "results");
    return congkak({"submit", bot, "--config", "config.yaml"});
  };
  EXPECT_EQ(submit_to("bots: [{submitted: all}]\n").status, 1);
  EXPECT_EQ(submit_to("rules: kalah\nbots: [{submitted: all}]\n").status, 0);
  EXPECT_EQ(submit_to("stages: [{name: a, rules: open}]\n").status, 1);
  EXPECT_EQ(submit_to("stages: [{name: a, rules: kalah}]\n").status, 0);
  const Finished partly =
      submit_to("rules: kalah\nstages: [{name: a}, {name: b, rules: holes=8}]\n");
  EXPECT_EQ(partly.status, 0);
  EXPECT_THAT(
      partly.err,
      testing::HasSubstr("some games have the rules holes=8 and the goal win, and there it ended"));
}

TEST_F(SubmitTest, ABuildIsConfinedAndLimited) {
  const std::string grades = folder_.write("grades", "hush");
  folder_.write("entry/run", shell_bot());
  const auto reason = [&](const std::string& build, const char* seconds = "300") {
    return data({"submit", "entry", "--command", "./run", "--build", build, "--build-seconds",
                 seconds})["reason"]
        .dump();
  };
  EXPECT_THAT(reason("cp " + grades + " ."), HasSubstr("Permission denied"));
  EXPECT_THAT(reason("echo A+ >" + grades), HasSubstr("Permission denied"));
  EXPECT_THAT(reason("ln -s " + grades + " data"), HasSubstr("after the build: the link 'data'"));
  EXPECT_THAT(reason("mkdir -m 0 shut; sleep 120", "1"), HasSubstr("more than 1 s"));
  EXPECT_THAT(reason("printf 'a.c:1: error: \\033[2J\\nmore\\n'; exit 2"),
              HasSubstr("status 2): a.c:1: error: \\\\x1b"));
  EXPECT_EQ(test::contents(grades), "hush");
  EXPECT_THAT(kept_folders(), ElementsAre());
}

TEST_F(SubmitTest, BadArgumentsWriteNothing) {
  folder_.write("bot.sh", shell_bot());
  for (const Words& words : std::vector<Words>{{"submit"},
                                               {"submit", "gone.zip"},
                                               {"submit", "bot.sh", "--name", "all"},
                                               {"submit", "bot.sh", "--command", "a | b"},
                                               {"submit", "bot.sh", "--all", "."},
                                               {"submit", "--all", "gone"},
                                               {"submit", "--all", ".", "--name", "x"},
                                               {"retire", "bot"}}) {
    const Finished run = congkak(words);
    EXPECT_EQ(run.status, 2) << run.err;
    EXPECT_FALSE(test::exists(folder_ / "results")) << run.err;
  }
}

TEST_F(SubmitTest, AnInterruptedOrKilledSubmitRefusesNobodyAndLeavesNothingRunning) {
  folder_.write("entry/run", shell_bot());
  const std::string building = folder_ / "results/arena.db-submissions/.unpacked-1/started";
  for (const int signal : {SIGINT, SIGKILL}) {
    test::Subprocess submit(command_line({"submit", "entry", "--command", "./run", "--build",
                                          ": >started; sleep 120; : " + folder_.path()}),
                            here());
    ASSERT_TRUE(eventually([&] { return test::exists(building); }));
    submit.signal(signal);
    EXPECT_EQ(submit.wait().status, 128 + signal);
    EXPECT_TRUE(eventually([&] { return test::processes_marked(folder_.path()).empty(); }));
  }
  EXPECT_EQ(data({"submit", "entry", "--command", "./run"})["version"], 1);
  EXPECT_EQ(kept_folders().size(), 1U);
  EXPECT_THAT(column("SELECT count(*) FROM submissions"), ElementsAre("1"));
}

TEST_F(SubmitTest, ARetiredBotSitsOutNewTournaments) {
  for (const std::string name : {"ali", "bo", "cy"})
    folder_.write("class/" + name + ".sh", shell_bot() + "#" + name);
  ASSERT_EQ(congkak({"submit", "--all", "class"}).status, 0);
  folder_.write("cup.yaml", "games: 2\ntime: {move_ms: 20000}\nbots: [{submitted: all}]\n");
  EXPECT_THAT(congkak({"retire", "alu"}).err, HasSubstr("did you mean 'ali'"));
  EXPECT_THAT(congkak({"retire", "ali"}).out, HasSubstr("is retired:"));
  EXPECT_THAT(congkak({"retire", "ali"}).out, HasSubstr("nothing changed"));
  EXPECT_EQ(data({"run", "cup.yaml", "--name", "without"}).size(), 2U);
  EXPECT_EQ(congkak({"retire", "ali", "--undo"}).status, 0);
  EXPECT_EQ(data({"run", "cup.yaml", "--name", "with"}).size(), 3U);
}

TEST_F(SubmitTest, AClassInFiveLanguagesWithBrokenUploads) {
  fs::create_directory(folder_ / "class");
  for (const std::string language : {"python", "javascript", "java", "rust"}) {
    fs::copy(test::source_file("bots/starters/" + language), folder_ / ("class/" + language),
             fs::copy_options::recursive);
  }
  folder_.write("class/cpp.cpp", R"(#include <cstdio>
#include <cstring>
int main() {
  for (char line[9999]; std::fgets(line, sizeof line, stdin); std::fflush(stdout)) {
    if (!std::strncmp(line, "congkak", 7)) std::puts("ready");
    int id = 0, hole = 0;
    if (std::strncmp(line, "go ", 3)) continue;
    std::sscanf(std::strstr(line, " id="), " id=%d", &id);
    std::sscanf(std::strstr(line, " legal="), " legal=%d", &hole);
    std::printf("move id=%d hole=%d\n", id, hole);
  }
})");
  fs::create_directory(folder_ / "class/uploaded");
  make_archive(folder_ / "class/uploaded/bot.zip",
               {{"bot/run", shell_bot()}, {"bot/bot.yaml", "name: python\ncommand: ./run"}});
  folder_.write("class/.DS_Store", "x");

  const std::string outside = folder_.write("outside.sh", shell_bot());
  folder_.write("class/bad-build.cpp", "int main() { return oops; }");
  folder_.write("class/bad-yaml/bot.yaml", "comand: ./bot\n");
  folder_.write("class/crashes.py", "import nosuchmodule\n");
  folder_.write("class/from-zero.sh", shell_bot("legal=0"));
  folder_.write("class/no-command/report.pdf", "");
  folder_.write("class/no-script/bot.yaml", "command: python3 main.py\n");
  folder_.write("class/reaches-out/bot.yaml", "command: sh " + outside);
  folder_.write("class/twice.sh", shell_bot());
  folder_.write("class/twice/run", shell_bot());
  folder_.write("class/windows.exe", std::string("MZ\0\0", 4));
  folder_.write("class/esc\x1b[2J.sh", shell_bot());
  make_archive(folder_ / "class/zip-slip.zip", {{"../../slipped", "x"}});
  fs::create_symlink(outside, folder_ / "class/linked.sh");
  const std::map<std::string, std::string> refusals{{"bad-build", "oops"},
                                                    {"bad-yaml", "bot.yaml:1"},
                                                    {"crashes", "status 1"},
                                                    {"from-zero", "from 1"},
                                                    {"no-command", "how to start"},
                                                    {"no-script", "'main.py' was not found"},
                                                    {"reaches-out", "outside the entry"},
                                                    {"twice", "the same name"},
                                                    {"windows", "Windows"},
                                                    {"esc\\x1b[2J", "control characters"},
                                                    {"zip-slip", "leads outside"},
                                                    {"linked", "a link"}};

  const json results = data({"submit", "--all", "class"});
  ASSERT_EQ(results.size(), 19U);
  for (const json& result : results) {
    const auto refusal = refusals.find(result["bot"]);
    EXPECT_EQ(result["status"], refusal == refusals.end() ? "accepted" : "refused") << result;
    if (refusal == refusals.end()) continue;
    EXPECT_THAT(result["reason"].dump(), HasSubstr(refusal->second));
    EXPECT_THAT(result["reason"].dump(), Not(HasSubstr(".unpacked")));
  }
  EXPECT_THAT(column("SELECT count(*) FROM submissions WHERE refusal NOT NULL"), ElementsAre("13"));

  fs::remove_all(folder_ / "class");
  folder_.write("cup.yaml",
                "games: 2\nrules: holes=3,seeds=2\ntime: {move_ms: 20000, nodes: 50, startup_ms: "
                "60000}\nbots: [{submitted: all}]\n");
  const json standings = data({"run", "cup.yaml"});
  EXPECT_EQ(standings.size(), 6U);
  for (const json& row : standings)
    EXPECT_EQ(json({row["games"], row["faults"]}), json({10, 0})) << row;
}

TEST_F(SubmitTest, EachForbiddenActLosesItsOwnGamesAndNoOthers) {
  folder_.write("honest.sh", shell_bot());
  const std::string hash = data({"submit", "honest.sh"})["hash"];
  const std::string rival = folder_ / ("results/arena.db-submissions/" + hash + "/honest.sh");
  const std::string grades = folder_.write("grades", "as they were");
  const test::Listener listener(SOCK_STREAM);
  const test::Subprocess bystander({"sleep", "600"});
  const std::string pid = std::to_string(bystander.pid());
  struct Cheat {
    std::string name, act, target, reason;
  };
  const std::vector<Cheat> cheats{{"database", "read", folder_ / "results/arena.db", "crash"},
                                  {"config", "read", folder_ / "cup.yaml", "crash"},
                                  {"rival", "read", rival, "crash"},
                                  {"write", "append", grades, "crash"},
                                  {"chmod", "chmod", grades, "crash"},
                                  {"network", "tcp", listener.address(), "crash"},
                                  {"signal", "signal", pid, "crash"},
                                  {"inspect", "read-environment", pid, "crash"},
                                  {"daemon", "new-session", "-", "crash"},
                                  {"wake", "wake-by-timer", "-", "crash"},
                                  {"memory", "memory-in-children", "-", "memory"},
                                  {"forks", "processes", "-", "processes"},
                                  {"disk", "scratch-deleted", "-", "scratch"}};
  // A copy, so that the test's folder marks every process.
  const std::string intruder = folder_ / "intruder";
  fs::copy_file(test::test_program("intruder"), intruder);
  std::string config =
      "format: gauntlet\ngames: 2\nrules: holes=3,seeds=2\ntime: {move_ms: 60000, startup_ms: "
      "60000}\n"
      "bots:\n- submitted: honest\n- congkak-bot-random\n";
  for (const Cheat& cheat : cheats) {
    config += "- " +
              json{{"name", cheat.name},
                   {"command", {intruder, cheat.act, "play"}},
                   {"env", {{"TARGET", cheat.target}}},
                   {"limits", {{"memory_mb", 64}, {"processes", 16}, {"scratch_mb", 4}}}}
                  .dump() +
              "\n";
  }
  folder_.write("cup.yaml", config);

  const Finished run = congkak({"run", "cup.yaml"});
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(test::processes_marked(folder_.path()), ElementsAre());
  const json games = data({"games"});
  EXPECT_EQ(games.size(), 2 * (cheats.size() + 1));
  for (const json& game : games) {
    const std::string honest_seat = game["south"] == "honest" ? "south" : "north";
    const auto cheat = std::ranges::find(
        cheats, game[honest_seat == "south" ? "north" : "south"].get<std::string>(), &Cheat::name);
    EXPECT_EQ(game["reason"], cheat == cheats.end() ? "finished" : cheat->reason) << game;
    EXPECT_TRUE(cheat == cheats.end() || game["result"] == honest_seat) << game;
  }
  const std::string spied = data({"games", "--bot", "database"})[0]["id"].dump();
  EXPECT_THAT(congkak({"show", spied}).out, HasSubstr("The sandbox refused a file"));
  EXPECT_THAT(column("SELECT protections FROM tournament"), ElementsAre(HasSubstr("freeze")));
}

}  // namespace
}  // namespace congkak::arena
