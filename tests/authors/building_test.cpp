// Every command that takes a folder builds it when that is needed, and only then.

#include <csignal>

#include <gmock/gmock.h>

#include "tests/support/arena.hpp"
#include "tests/support/shell_bot.hpp"

namespace congkak::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Building : public testing::Test, public Arena {
 protected:
  void SetUp() override {
    folder().write("mine/bot.yaml", "build: sh build.sh\ncommand: sh bot.sh\n");
    folder().write("mine/build.sh", "set -e\ncat source >bot.sh\necho >>builds\n");
    edit("1");
  }
  void edit(const std::string& version) const {
    folder().write("mine/source", shell_bot("echo info $id version=" + version));
  }
  std::size_t builds() const { return contents(folder() / "mine/builds").size(); }
};

TEST_F(Building, EachCommandBuildsAfterAnEditAndNotAgain) {
  const std::string settings = "rules: holes=3,seeds=2\ngames: 2\ntime: {move_ms: 20000}\n";
  folder().write("list.yaml", settings + "bots: [mine, congkak-bot-random]");
  folder().write("own.yaml",
                 settings + "bots: [{dir: mine, command: sh bot.sh x}, congkak-bot-random]");
  std::size_t expected = 0;
  for (const std::string command :
       {"match mine congkak-bot-random --games 2", "check mine", "ask mine --moves 1+3",
        "play mine </dev/null", "run list.yaml", "run own.yaml"}) {
    edit(std::to_string(++expected));
    for (int time = 0; time < 2; ++time) {
      const Finished done = shell("touch mine/source; congkak " + command);
      EXPECT_EQ(done.status, 0) << command << done.err;
      EXPECT_EQ(builds(), expected) << command;
    }
  }
  EXPECT_EQ(sql("SELECT DISTINCT info FROM answers WHERE bot != 'congkak-bot-random' ORDER BY 1"),
            "version=5\nversion=6");
}

TEST_F(Building, AContestCopiesAReferenceAsBuiltFromItsSource) {
  ok({"check", "mine"});
  edit("2");
  folder().write_executable("team.sh", shell_bot());
  configure(
      "rules: holes=3,seeds=2\ngames: 2\ntime: {move_ms: 20000}\nreferences: [mine]\n"
      "stages: [{name: grading, format: gauntlet}]\n");
  ok({"submit", "team.sh", "--config", "cup.yaml"});
  ok({"run", "cup.yaml"});
  EXPECT_EQ(sql("SELECT DISTINCT info FROM answers WHERE bot = 'mine'"), "version=2");
}

TEST_F(Building, TheOldProgramDoesNotPlayWhileTheBuildFails) {
  ok({"check", "mine"});
  folder().write("mine/build.sh", "echo 'line 3: oops'; exit 1\n");
  for (int time = 0; time < 2; ++time) {
    const Finished done = congkak({"match", "mine", "congkak-bot-random", "--games", "2"});
    EXPECT_EQ(done.status, 2);
    EXPECT_THAT(done.err, AllOf(HasSubstr("its build failed"), HasSubstr("line 3: oops")));
  }
}

TEST_F(Building, CtrlCEndsTheBuildOfAMatch) {
  folder().write("mine/build.sh", "echo >begun; sleep 30; echo >finished\n");
  const auto running = start({"match", "mine", "congkak-bot-random"});
  ASSERT_TRUE(eventually([&] { return exists(folder() / "mine/begun"); }));
  running->signal(SIGINT);
  EXPECT_EQ(running->wait().status, 130);
  EXPECT_FALSE(exists(folder() / "mine/finished"));
}

TEST_F(Building, ACopyNeedsNoBuildButALostProgramDoes) {
  ok({"check", "mine"});
  ASSERT_EQ(shell("cp -r mine old && rm mine/bot.sh").status, 0);
  ok({"match", "mine", "old", "--games", "2"});
  EXPECT_EQ(builds(), 2);
  EXPECT_EQ(contents(folder() / "old/builds").size(), 1);
}

TEST_F(Building, ABuildCannotTurnItsRecordOnAnotherFile) {
  const std::string other = folder().write("other", "untouched");
  folder().write("mine/build.sh", "cat source >bot.sh; ln -s ../other .congkak-built\n");
  ok({"check", "mine"});
  EXPECT_EQ(contents(other), "untouched");
}

}  // namespace
}  // namespace congkak::test
