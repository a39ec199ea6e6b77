// `congkak check` on real bots, each broken in one way.

#include <csignal>

#include <nlohmann/json.hpp>

#include "tests/check/fixture.hpp"
#include "tests/support/skip.hpp"

namespace congkak {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using Options = std::vector<std::string>;
const Options kShortMove{"--move-ms", "200"};
const Options kShortStart{"--startup-ms", "500"};

class Check : public BotCommand {
 protected:
  test::Finished check(const std::string& bot, const Options& options = {}) const {
    return test::run(command("check", bot, options), {.dir = folder.path()});
  }

  std::string passing(const std::string& bot, const Options& options = {}) const {
    const auto finished = check(bot, options);
    EXPECT_EQ(finished.status, 0) << finished.out << finished.err;
    return finished.out;
  }

  void expect_failure(const std::string& bot, const std::string& item, const std::string& cause,
                      const Options& options = {}) const {
    const auto finished = check(bot, options);
    EXPECT_EQ(finished.status, 1) << finished.out << finished.err;
    const auto verdict = finished.out.find("FAILED   " + item);
    ASSERT_NE(verdict, std::string::npos) << finished.out << finished.err;
    EXPECT_THAT(finished.out.substr(verdict), HasSubstr(cause));
  }
};

TEST_F(Check, ABotForKalahIsAskedOnlyAboutKalah) {
  const std::string bot = write({.go = "case $line in *phase=turn*) ;; *) exit;; esac\n"
                                       "case $legal in *7*) exit;; esac\n"
                                       "echo move id=$id hole=$hole"});
  expect_failure(bot, "blind choice", "ended without answering");
  folder.write("kalah.yaml", "rules: kalah\n");
  EXPECT_THAT(passing(bot, {"--settings", "kalah.yaml", "--transcript"}),
              AllOf(HasSubstr("relay=no"), Not(HasSubstr("an opponent without seeds"))));
}

TEST_F(Check, ABotIsAskedOnlyAboutTheBoardAndGoalOfItsSettings) {
  const std::string bot = write({.go = "case $legal in *6*) exit;; esac\n"
                                       "echo move id=$id hole=$hole"});
  expect_failure(bot, "blind choice", "ended without answering");
  folder.write("small.yaml", "rules: holes=5\nscoring: seeds\n");
  EXPECT_THAT(passing(bot, {"--settings", "small.yaml", "--transcript"}),
              AllOf(HasSubstr("holes=5"), HasSubstr("goal=seeds"), Not(HasSubstr("goal=win"))));
}

TEST_F(Check, ItsPositionsAreSoundUnderEveryKindOfRules) {
  for (const char* board : {"holes=2,seeds=1", "holes=3,seeds=2", "holes=10,seeds=12"}) {
    for (const char* more : {"lap=yes", "opening=sequential,end=side_empty", "end=mover_empty",
                             "rounds=3", "relay=no,capture=always"}) {
      folder.write("game.yaml", "rules: "s + board + "," + more + "\n");
      // It refuses a position that its own rules do not allow.
      EXPECT_THAT(passing("congkak-bot-greedy", {"--settings", "game.yaml"}),
                  HasSubstr("The bot passes"))
          << board << "," << more;
    }
  }
}

TEST_F(Check, ASoundBotPasses) {
  EXPECT_THAT(
      passing("congkak-bot-random"),
      AllOf(HasSubstr("The bot passes"), Not(HasSubstr("warning")), Not(HasSubstr("go id"))));
  EXPECT_THAT(passing(write({}), {"--transcript", "--nodes", "77"}),
              AllOf(HasSubstr("phase=blind"), HasSubstr("phase=race"), HasSubstr("phase=turn"),
                    HasSubstr(" legal=7 "), HasSubstr("nodes=77"), HasSubstr("seat=north"),
                    HasSubstr("bot:    move id=41 hole=1\n"), HasSubstr("arena:  quit")));
}

TEST_F(Check, AllowsWhatTheProtocolAllows) {
  passing(write(
      {.greet = R"(printf '\357\273\277ready name=x\r\n\n')",
       .go =
           R"(printf "info id=$id a=1\n move  hole=$hole "; echo id=$id; echo move id=$id hole=9)",
       .end = "exit",
       .quit = ":"}));
}

TEST_F(Check, StrayOutputIsOnlyAWarning) {
  EXPECT_THAT(passing(write({.go = R"(printf 'hm \033[2J\n'; echo move id=$id hole=$hole)"})),
              AllOf(HasSubstr("warning  blind"), HasSubstr("hm \\x1b[2J"), Not(HasSubstr("\x1b"))));
}

TEST_F(Check, AFailureShowsTheExchange) {
  EXPECT_THAT(check(write({.go = "echo oh no >&2; exit 3"})).out,
              AllOf(HasSubstr("arena:  go id=41 phase=blind"), HasSubstr("stderr: oh no"),
                    HasSubstr("status 3"), HasSubstr("saying 'oh no'")));
}

TEST_F(Check, OutputNotFlushed) {
  // With -S, Python starts fast.
  folder.write("bot.py", "import sys\nfor line in sys.stdin: print('ready')\n");
  expect_failure("python3 -S bot.py", "handshake", "not flushed", {"--startup-ms", "2000"});
}

TEST_F(Check, NoNewline) {
  expect_failure(write({.greet = "printf ready"}), "handshake", "no newline", kShortStart);
  expect_failure(write({.go = "printf 'move id=%s hole=1' $id"}), "blind", "no newline",
                 kShortMove);
}

TEST_F(Check, MiscountedHoles) {
  const auto answering = [&](const std::string& hole) {
    return write({.go = "echo move id=$id hole=" + hole});
  };
  expect_failure(answering("$((hole - 1))"), "blind", "are counted from 0");
  expect_failure(answering("$((${legal##*,} - 1))"), "", "are counted from 0");
  expect_failure(answering("$((8 - hole))"), "", "from the wrong end");
  expect_failure(answering("0"), "blind", "a place in the list");
  expect_failure(answering("2"), "race", "An empty hole");
  expect_failure(answering("$((hole + 7))"), "blind", "1 to 7");
  expect_failure(answering("1.0"), "blind", "whole number");
  expect_failure(write({.go = "echo move id=$id"}), "blind", "no hole");
}

TEST_F(Check, IdNotRepeated) {
  expect_failure(write({.go = "echo move hole=$hole"}), "blind", "id is not repeated");
  expect_failure(write({.go = "echo move id=$((n += 1)) hole=$hole"}), "blind",
                 "id is not repeated");
  expect_failure(write({.go = "echo move id=${first:=$id} hole=$hole"}), "race",
                 "id is not repeated", {"--move-ms", "3000"});
}

TEST_F(Check, AnswersThatAreNotMessages) {
  expect_failure(write({.greet = "echo Ready!"}), "handshake", "lower case", kShortStart);
  expect_failure(write({.go = "echo move $hole"}), "blind", "like 'move id=41 hole=1'", kShortMove);
  expect_failure(write({.go = "echo $hole"}), "blind", "it said '1'", kShortMove);
  expect_failure(write({.greet = "echo ready >&2"}), "handshake", "standard error", kShortStart);
}

TEST_F(Check, TooSlow) {
  expect_failure(write({.go = "sleep 0.3; echo move id=$id hole=$hole"}), "",
                 "it is too slow: 'move'", {"--move-ms", "10"});
  expect_failure(write({.greet = "sleep 0.8; echo ready"}), "handshake", "it is too slow: 'ready'",
                 {"--startup-ms", "10"});
}

TEST_F(Check, Silence) {
  expect_failure(write({.go = ":"}), "blind", "no 'move' came", kShortMove);
}

TEST_F(Check, FilesThatCannotRun) {
  const std::string script = ShellBot{}.script();
  expect_failure(folder.write("plain", script), "start", "chmod +x");
  const auto runnable = [&](const std::string& bytes) {
    return folder.write_executable("bot", bytes);
  };
  expect_failure(runnable("#!/bin/sh\r\necho ready\r\n"), "start", "CRLF");
  expect_failure(runnable("#!/usr/bin/env pythoon\n"), "start", "interpreter 'pythoon'");
  expect_failure(runnable("\xcf\xfa\xed\xfe\x0c\0\0\1"s), "start", "macOS");
  expect_failure(runnable("MZ\x90\0\3\0\0\0"s), "start", "Windows");
  expect_failure("python3 gone.py", "start", "'gone.py' was not found");
}

TEST_F(Check, ACommandThatNamesNothingIsBadInput) {
  EXPECT_EQ(check("./gone").status, 2);
  EXPECT_EQ(check("congkak-bot-gone").status, 2);
}

TEST_F(Check, Endings) {
  expect_failure(write({.greet = "echo ready; exit"}), "blind", "in a loop");
  expect_failure(write({.go = "kill -SEGV $$"}), "blind", "SIGSEGV");
  expect_failure(write({.go = "exec >&-"}), "blind", "closed its standard output",
                 {"--move-ms", "3000"});
  expect_failure(write({.go = "head -c 70000 /dev/zero"}), "blind", "flooded");
  expect_failure(write({.go = "yes info a=" + std::string(200, 'b') + " | head -n 30000"}), "blind",
                 "flooded");
  folder.write("bot.py", "import my_helpers\n");
  expect_failure("python3 bot.py", "handshake", "one folder with a bot.yaml");
}

TEST_F(Check, ABeginnersMistakesGetAdviceOfTheirOwn) {
  folder.write("mine/bot.yaml", "command: python3 -S bot.py\n");
  // The mistake shows first in a race, and in the last case with a single legal hole.
  const auto advice_for = [&](const std::string& when, const std::string& mistake) {
    folder.write("mine/bot.py", "import sys\ndef choose(go):\n  if " + when + ": " + mistake + R"(
  else: return go['legal'][0]
for line in sys.stdin:
  go = dict(word.split('=') for word in line.split()[1:])
  print(f"move id={go['id']} hole={choose(go)}" if 'legal' in go else 'ready', flush=True)
)");
    const auto report = nlohmann::json::parse(check("mine", {"--format", "json"}).out);
    for (const auto& item : report["checks"]) {
      if (item["status"] == "failed") return item["advice"].get<std::string>();
    }
    return std::string("(it passed)");
  };
  for (const auto& [mistake, advice] : std::map<std::string, std::string>{
           {"pass", "'return' is probably missing"},
           {"return print() + 1", "ends without 'return'"},
           {"return hoel", "Check the spelling"},
           {"return choose(go)", "calls itself"},
           {"import nummpy", "The module 'nummpy' is not among the bot's files"},
           {"1 / 0", "What it printed last"}}) {
    EXPECT_THAT(advice_for("'hand' in go", mistake),
                AllOf(HasSubstr(advice), Not(HasSubstr("hand=")), Not(HasSubstr("bot.yaml")),
                      Not(HasSubstr("dir:"))));
  }
  EXPECT_THAT(advice_for("'hand' in go", "int(go['next'])"), HasSubstr("so is next="));
  EXPECT_THAT(advice_for("go['legal'] == '1'", "pass"),
              AllOf(HasSubstr("'return'"), Not(HasSubstr("comma"))));
}

TEST_F(Check, TheSandboxIsExplained) {
  const auto bot = write({.greet = "cat " + folder.write("weights", "") + " || exit; echo ready"});
  passing(bot, {"--sandbox", "off"});
  if (check("congkak-bot-random", {"--sandbox", "strict"}).status != 0)
    SKIP_FOR_LACK_OF("part of the sandbox");
  expect_failure(bot, "handshake", "The sandbox refused a file");
}

TEST_F(Check, WhatVersionOneMayAdd) {
  expect_failure(write({.go = "set -- $line; echo move $2 hole=$hole"}), "unknown keys",
                 "by its key");
  expect_failure(write({.other = "exit 1"}), "unknown messages", "must be ignored");
}

TEST_F(Check, TheSecondGameAndQuit) {
  expect_failure(write({.go = "echo move id=$id hole=$((hole + stale))", .end = "stale=7"}),
                 "a second game", "in the other seat");
  expect_failure(write({.quit = "sleep 600"}), "quit", "still running", {"--startup-ms", "4000"});
  EXPECT_THAT(test::processes_marked(folder.path()), testing::IsEmpty());
}

TEST_F(Check, BuildsAFolder) {
  folder.write("mine/bot.in", ShellBot{}.script());
  folder.write("mine/bot.yaml", "build: cat *.in > bot.sh\ncommand: sh bot.sh\n");
  expect_failure("mine", "start", "'bot.sh' was not found", {"--no-build"});
  passing("mine");
  folder.write("mine/bot.yaml", "build: echo 'line 3, oops'; false\ncommand: sh bot.sh\n");
  EXPECT_THAT(check("mine").out, AllOf(HasSubstr("line 3, oops"), HasSubstr("its build failed")));
}

TEST_F(Check, PrintsJson) {
  const auto report = nlohmann::json::parse(
      check(write({.go = R"(printf '\377\n'; echo move id=$id hole=2)"}), {"--format", "json"})
          .out);
  EXPECT_EQ(report["passed"], false);
  std::string statuses;
  for (const auto& item : report["checks"]) statuses += item["status"].get<std::string>().front();
  EXPECT_EQ(statuses, "pwfsssssss");
  EXPECT_EQ(report["exchange"][0]["text"], "congkak version=1");
}

TEST_F(Check, CanBeInterrupted) {
  const auto bot = write({.greet = "touch started; sleep 600"});
  test::Subprocess checking(command("check", bot, {"--sandbox", "off"}), {.dir = folder.path()});
  ASSERT_TRUE(test::eventually([&] { return test::exists(folder / "started"); }));
  checking.signal(SIGINT);
  EXPECT_EQ(checking.wait().status, 130);
  EXPECT_THAT(test::processes_marked(folder.path()), testing::IsEmpty());
}

TEST_F(Check, TriesTheBatchingThatABotOffers) {
  EXPECT_THAT(passing(write({.greet = "echo ready batch=4"})),
              HasSubstr("passed   several games at once"));
  EXPECT_THAT(passing(write({})), Not(HasSubstr("several games at once")));
  expect_failure(
      write({.greet = "echo ready batch=4",
             .go = "case $line in *table=*) exit 3;; esac; echo move id=$id hole=$hole"}),
      "several games at once", "status 3");
}

TEST_F(Check, RunsUnderTheBansOfFreeze) {
  expect_failure(write({.greet = "kill -CONT $$ && echo ready || exit 4"}), "handshake",
                 "status 4");
}

}  // namespace
}  // namespace congkak
