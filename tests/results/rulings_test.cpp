// Versions of submitted bots in a tournament, and an organiser's rulings.

#include <csignal>

#include <gmock/gmock.h>

#include "tests/support/arena.hpp"

namespace congkak::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string kRated = "SELECT bot, version, games FROM standings ORDER BY bot";
const std::string kByStatus = "SELECT status, count(*) FROM games GROUP BY 1";

class Rulings : public testing::Test {
 protected:
  /// A shell bot that plays its lowest legal hole. `remark` makes it another version.
  void submit(const std::string& name, const std::string& remark) {
    arena_.folder().write_executable(
        "entry.sh", "#!/bin/sh\n# " + remark +
                        "\nwhile read -r word fields; do for field in $fields; do case $field in\n"
                        "id=*) id=$field;; legal=*) legal=${field#legal=};; esac; done\n"
                        "case $word in congkak) echo ready;; go) echo \"move $id "
                        "hole=${legal%%,*}\";; quit) exit;; esac; done\n");
    arena_.ok({"submit", "entry.sh", "--name", name});
  }

  Finished play(const std::string& settings = "") {
    Finished done =
        arena_.run(settings +
                   "\ngames: 2\nrules: holes=4,seeds=3\nopenings: {random: 1}\n"
                   "time: {move_ms: 60000}\nbots:\n  - congkak-bot-random\n  - submitted: all\n");
    EXPECT_EQ(done.status, 0) << done.err;
    return done;
  }

  void SetUp() override {
    submit("blue", "first");
    submit("red", "first");
  }

  Arena arena_;
};

TEST_F(Rulings, ATournamentKeepsItsVersionsAndTakesInNewBots) {
  play();
  submit("blue", "second");
  submit("green", "first");
  EXPECT_THAT(play().err, HasSubstr("Played 6 games"));
  EXPECT_EQ(arena_.sql(kRated), "blue,1,6\ncongkak-bot-random,1,6\ngreen,1,6\nred,1,6");
  arena_.ok({"retire", "red"});
  arena_.ok({"run", "cup.yaml", "--name", "next"});
  EXPECT_EQ(arena_.sql("SELECT bot, version FROM entries WHERE tournament = 'next' ORDER BY 1"),
            "blue,2\ncongkak-bot-random,1\ngreen,1");
  EXPECT_THAT(arena_.ok({"match", "@blue@1", "@blue@2", "--games", "2"}),
              HasSubstr("blue against blue v2"));
}

TEST_F(Rulings, AShortSeedDrawsAWarningWhenSubmissionsPlay) {
  EXPECT_THAT(play("seed: 42").err, HasSubstr("the seed is short"));
  EXPECT_THAT(play("name: other").err, Not(HasSubstr("the seed is short")));
}

TEST_F(Rulings, ADisqualifiedBotStaysOutUntilItIsUndone) {
  play();
  const std::string before = arena_.ok({"standings"});
  arena_.ok({"disqualify", "red", "--note", "copied blue"});
  EXPECT_EQ(arena_.sql(kRated), "blue,1,2\ncongkak-bot-random,1,2");
  EXPECT_EQ(arena_.sql(kByStatus), "disqualified,4\nrated,2");
  EXPECT_THAT(play().out, Not(HasSubstr("red")));
  EXPECT_EQ(arena_.congkak({"disqualify", "red"}).status, 2);
  arena_.ok({"verify"});

  arena_.ok({"disqualify", "red", "--undo", "--note", "it did not"});
  EXPECT_EQ(arena_.ok({"standings"}), before);
  EXPECT_EQ(arena_.sql("SELECT kind, bot, note, undone NOT NULL, undo_note FROM rulings"),
            "disqualify,red,copied blue,1,it did not");
  EXPECT_EQ(arena_.congkak({"disqualify", "red", "--undo"}).status, 2);
}

TEST_F(Rulings, AReplacementPlaysTheGamesAgainAndCanBeUndone) {
  play();
  const std::string before = arena_.ok({"standings"});
  submit("blue", "second");
  EXPECT_THAT(arena_.congkak({"replace", "blue@7"}).err, HasSubstr("has no version 7"));
  EXPECT_THAT(arena_.ok({"replace", "blue@2"}), HasSubstr("games that are missing"));
  EXPECT_THAT(play().err, HasSubstr("Played 4 games"));
  EXPECT_EQ(arena_.sql(kRated), "blue,2,4\ncongkak-bot-random,1,4\nred,1,4");
  EXPECT_EQ(arena_.sql(kByStatus), "rated,6\nreplaced,4");

  arena_.ok({"replace", "blue@2", "--undo"});
  EXPECT_THAT(play().err, HasSubstr("already finished"));
  EXPECT_EQ(arena_.ok({"standings"}), before);
  arena_.ok({"verify"});
}

TEST_F(Rulings, AVoidGameIsPlayedAgainAndCountsOnceWhenRestored) {
  play();
  arena_.ok({"void", "3", "--note", "the machine was busy"});
  EXPECT_EQ(arena_.sql("SELECT sum(games) FROM standings"), "10");
  EXPECT_EQ(arena_.congkak({"void", "3"}).status, 2);
  EXPECT_THAT(play().err, HasSubstr("Played 1 game "));
  EXPECT_EQ(arena_.sql("SELECT id FROM games WHERE status = 'void'"), "3");

  EXPECT_THAT(arena_.ok({"void", "3", "--undo"}), HasSubstr("instead of its replay, game 7"));
  EXPECT_EQ(arena_.sql("SELECT id FROM games WHERE status = 'void'"), "7");
  EXPECT_EQ(arena_.sql("SELECT sum(games) FROM standings"), "12");
  arena_.ok({"verify"});
}

TEST_F(Rulings, InAKnockoutTheDisqualifiedWinnerLosesByWalkover) {
  submit("green", "first");
  play("format: knockout");
  const std::string bracket = arena_.ok({"standings", "--placings"});
  const auto start = bracket.find("Winner: ") + 8;
  const std::string winner = bracket.substr(start, bracket.size() - start - 1);
  arena_.ok({"disqualify", winner});
  const std::string after = play("format: knockout").out;
  EXPECT_THAT(after, HasSubstr("Winner: "));
  EXPECT_THAT(after, Not(HasSubstr("-> " + winner)));
}

TEST_F(Rulings, ARunningLeagueTakesInNewBotsAndVersions) {
  arena_.configure(
      "format: league\nrules: holes=4,seeds=3\nopenings: {random: 2}\ntime: {move_ms: 60000}\n"
      "bots:\n  - congkak-bot-random\n  - submitted: all\n");
  const auto league = arena_.start({"run", "cup.yaml"});
  ASSERT_TRUE(eventually([&] { return arena_.count_games() > 0; }));
  submit("green", "first");
  submit("blue", "second");
  EXPECT_TRUE(eventually([&] {
    return arena_.sql(
               "SELECT max(south = 'green'), max(south = 'blue' AND south_version = 2) FROM "
               "games") == "1,1";
  }));
  league->signal(SIGINT);
  EXPECT_EQ(league->wait().status, 130);
  EXPECT_EQ(arena_.sql("SELECT bot, version FROM standings ORDER BY 1"),
            "blue,2\ncongkak-bot-random,1\ngreen,1\nred,1");
}

TEST_F(Rulings, ManyGamesAreVoidedAndRestoredAsOneRuling) {
  play();
  const std::string before = arena_.ok({"standings"});
  EXPECT_THAT(arena_.ok({"void", "--bot", "red", "--note", "a bad disk"}),
              HasSubstr("4 games are void"));
  EXPECT_EQ(arena_.sql("SELECT kind, games, note FROM rulings"), "void,4,a bad disk");
  EXPECT_EQ(arena_.congkak({"void", "--bot", "red"}).status, 2);
  arena_.ok({"verify"});
  EXPECT_THAT(play().err, HasSubstr("Played 4 games"));
  EXPECT_THAT(
      arena_.ok({"void", arena_.sql("SELECT max(id) FROM games WHERE status = 'void'"), "--undo"}),
      HasSubstr("4 games count again instead of 4 replays"));
  EXPECT_EQ(arena_.ok({"standings"}), before);

  for (const auto& refused : std::vector<std::vector<std::string>>{
           {"void"}, {"void", "1", "--faults"}, {"void", "1", "99"}})
    EXPECT_EQ(arena_.congkak(refused).status, 2);
  EXPECT_THAT(arena_.ok({"void", "1", "2", "1"}), HasSubstr("2 games are void"));
  arena_.ok({"verify"});
}

TEST_F(Rulings, AreFollowedByARunThatIsUnderWay) {
  arena_.configure(
      "games: 300\nconcurrency: 2\nrules: holes=4,seeds=3\nopenings: {random: 1}\ntime: {move_ms: "
      "60000}\nbots:\n" +
      arena_.scripted_entry("slow", "go1:sleep=1 game:sleep=25") + "  - submitted: all\n");
  const auto running = arena_.start({"run", "cup.yaml"});
  ASSERT_TRUE(eventually([&] { return arena_.count_games() > 0; }));
  EXPECT_THAT(arena_.ok({"void", "1"}), HasSubstr("under way"));
  arena_.ok({"disqualify", "red"});
  const std::string of_red = "SELECT count(*) FROM games WHERE 'red' IN (south, north)";
  const std::string red_games = arena_.sql(of_red);
  const Finished done = running->wait();
  EXPECT_EQ(done.status, 0) << done.err;
  EXPECT_EQ(arena_.sql(kRated), "blue,1,300\nslow,1,300");
  EXPECT_EQ(arena_.sql(of_red), red_games);
  arena_.ok({"verify"});
}

}  // namespace
}  // namespace congkak::test
