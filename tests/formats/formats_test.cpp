// Each format through the real program.
#include <csignal>

#include <fmt/format.h>

#include "tests/formats/organiser.hpp"

namespace congkak::test {
namespace {

class Formats : public Organiser {
 protected:
  /// The pairs in which a game is missing or stored twice.
  std::string broken_pairs() const {
    return sql(
        "SELECT count(*) FROM (SELECT 1 FROM game WHERE voided = 0 GROUP BY tournament_id, first, "
        "second, round, number / 2 HAVING count(*) != 2)");
  }

  std::string games_of(const std::string& tournament) const {
    return sql("SELECT south, north, round, number, moves FROM games WHERE tournament = '" +
               tournament + "' ORDER BY 1, 2, 3, 4");
  }

  /// Four bots that take a while over each game, so that a run can be caught in the middle.
  std::string unhurried_bots(int count = 4) const {
    std::string yaml = "concurrency: 2\nseed: a seed for these tests\nbots:\n";
    for (int bot = 0; bot < count; ++bot) {
      yaml += scripted_entry("bot" + std::to_string(bot), "game:sleep=10");
    }
    return yaml;
  }

  /// Starts cup.yaml, and kills it once it has stored more games.
  void kill_midway() const {
    const long before = count_games();
    const auto process = start({"run", "cup.yaml"});
    ASSERT_TRUE(eventually([&] { return count_games() > before; })) << process->err();
    process->signal(SIGKILL);
    process->wait();
  }
};

class SampleConfig : public Formats, public testing::WithParamInterface<std::string> {};

TEST_P(SampleConfig, RunsToItsEndOnce) {
  const std::vector<std::string> command{"run", source_file("configs/" + GetParam() + ".yaml"),
                                         "--db", database()};
  const Json standings = json(command);
  EXPECT_GE(standings.size(), 2);
  EXPECT_EQ(json({"tournaments"}).at(0)["state"], "finished");
  const long games = count_games();
  EXPECT_GT(games, 10);
  EXPECT_EQ(json(command), standings);
  EXPECT_EQ(count_games(), games);
  ok({"verify"});
}

INSTANTIATE_TEST_SUITE_P(, SampleConfig,
                         testing::Values("gauntlet", "swiss", "knockout", "league", "sprt"),
                         [](const auto& named) { return named.param; });

class KilledFormat : public Formats, public testing::WithParamInterface<std::string> {};

TEST_P(KilledFormat, EndsWithTheGamesOfAnUndisturbedRun) {
  configure(kAmpleTime + "format: " + GetParam() + "\ngames: 40\nopenings: {random: 3}\n" +
            unhurried_bots(5));
  kill_midway();
  const Json resumed = json({"run", "cup.yaml"});
  EXPECT_EQ(json({"run", "cup.yaml", "--name", "calm", "--concurrency", "8"}), resumed);
  EXPECT_EQ(games_of("cup"), games_of("calm"));
  EXPECT_EQ(broken_pairs(), "0");
}

INSTANTIATE_TEST_SUITE_P(, KilledFormat, testing::Values("gauntlet", "swiss", "knockout"),
                         [](const auto& named) { return named.param; });

TEST_F(Formats, AKilledLeagueFillsItsHolesAndReachesItsPrecision) {
  configure(kAmpleTime + "format: league\nleague: {precision: 55}\n" + unhurried_bots());
  kill_midway();
  ok({"void", "1", "--note", "to leave a hole for sure"});
  for (const Json& row : json({"run", "cup.yaml"})) EXPECT_LE(row["error"], 55);
  EXPECT_EQ(broken_pairs(), "0");
  EXPECT_EQ(sql("SELECT count(*) FROM (SELECT 1 FROM game WHERE voided = 0 GROUP BY first, second "
                "HAVING count(*) != max(number) + 1)"),
            "0");
}

TEST_F(Formats, ALeagueTakesInSubmissionsAndRunsUntilCtrlC) {
  ok({"submit", "low.sh", "--name", "early", "--move-ms", "60000"});
  configure(kAmpleTime + "format: league\nopenings: {random: 6}\n" + unhurried_bots(2) +
            "  - submitted: all\n");
  const auto process = start({"run", "cup.yaml"});
  ASSERT_TRUE(eventually([&] { return count_games() > 10; })) << process->err();
  ok({"submit", "high.sh", "--name", "late", "--move-ms", "60000"});
  ASSERT_TRUE(eventually([&] {
    return sql("SELECT count(*) > 10 FROM games WHERE 'late' IN (south, north)") == "1";
  })) << process->err();
  process->signal(SIGINT);
  EXPECT_EQ(process->wait().status, 130);
  const Json standings = json({"standings"});
  EXPECT_EQ(standings.size(), 4);
  EXPECT_GT(row_of(standings, "late")["error"], 0);
}

TEST_F(Formats, AGauntletHasTheFirstBotInEveryGame) {
  const Json standings = play("format: gauntlet\ngames: 4\n" + random_bots("cabd"));
  EXPECT_EQ(row_of(standings, "c")["games"], 12);
  EXPECT_EQ(count_games(), 12);
}

TEST_F(Formats, ASwissHasNoRematchAndSharesOutTheByes) {
  play("format: swiss\nswiss: {rounds: 3}\ngames: 2\n" + random_bots("abcde"));
  const Json standings =
      play("format: swiss\nswiss: {rounds: 5}\ngames: 2\n" + random_bots("abcde"));
  EXPECT_EQ(sql("SELECT count(*), count(DISTINCT first || ' ' || second) FROM game"), "20,10");
  for (const Json& row : standings) EXPECT_EQ(row["byes"], 1);
  EXPECT_THAT(ok({"standings"}), HasSubstr("buchholz"));
}

TEST_F(Formats, ATiedKnockoutMatchPlaysOnToItsLimit) {
  play(
      "format: knockout\ngames: 2\nknockout: {extra_games: 4}\n"
      "bots: [{name: top, command: ./low.sh}, {name: copy, command: ./low.sh}]");
  EXPECT_EQ(count_games(), 6);
  EXPECT_EQ(json({"standings", "--placings"}).at(0)["settled"], "seeding");
  EXPECT_THAT(ok({"standings"}), HasSubstr("Winner: top"));
}

TEST_F(Formats, EntriesThatArePairedByResultsCannotChange) {
  for (const std::string format : {"swiss", "knockout"}) {
    const std::string settings = fmt::format("name: {0}\nformat: {0}\ngames: 2\n", format);
    play(settings + random_bots("abcd"));
    const long games = count_games();
    for (const char* letters : {"abcde", "bacd", "abc"}) {
      EXPECT_EQ(run(kAmpleTime + settings + random_bots(letters)).status, 2) << letters;
    }
    EXPECT_EQ(count_games(), games);
  }
}

std::vector<std::string> sprt_match(const std::string& one, const std::string& other,
                                    const std::vector<std::string>& more = {}) {
  std::vector<std::string> command{"match",  one,         other,       "--sprt", "0,40",
                                   "--seed", "for tests", "--move-ms", "60000"};
  command.insert(command.end(), more.begin(), more.end());
  return command;
}

TEST_F(Formats, AnSprtJudgesTheFirstBotAlikeAtAnyConcurrency) {
  const std::string strong = "congkak-bot-greedy";
  const std::string weak = "congkak-bot-random";
  const Json passed = json(sprt_match(strong, weak, {"--concurrency", "1"}));
  EXPECT_EQ(passed["verdict"], "H1");
  EXPECT_GE(passed["llr"], 2.944);
  EXPECT_EQ(json(sprt_match(strong, weak, {"--concurrency", "6"})), passed);
  EXPECT_EQ(json(sprt_match(weak, strong))["verdict"], "H0");
  EXPECT_NE(json(sprt_match(strong, weak, {"--sprt-model", "normalized"}))["llr"], passed["llr"]);
  EXPECT_GE(json(sprt_match(strong, weak, {"--alpha", "0.001"}))["llr"], 6.85);
  EXPECT_EQ(json(sprt_match(strong, weak, {"--games", "4"}))["verdict"], "open");
}

TEST_F(Formats, ANamedSprtResumesAfterAKill) {
  const std::string bot = scripted("game:sleep=5");
  const std::vector<std::string> named = sprt_match(bot, "congkak-bot-greedy", {"--name", "night"});
  const auto process = start(named);
  ASSERT_TRUE(eventually([&] { return count_games() > 0; })) << process->err();
  process->signal(SIGKILL);
  process->wait();
  ok({"void", "1", "--note", "to leave a hole for sure"});
  EXPECT_EQ(json(named), json(sprt_match(bot, "congkak-bot-greedy")));
}

TEST_F(Formats, AnSprtThatCanLearnNothingStopsAndSaysSo) {
  const Finished done = congkak(sprt_match("./low.sh", "./high.sh", {"--format", "json"}));
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_EQ(Json::parse(done.out)["verdict"], "open");
  EXPECT_THAT(done.err, HasSubstr("can learn nothing more"));
}

TEST_F(Formats, EachOpeningIsPlayedOnceFromEachSeat) {
  play("games: 12\nopenings: {random: 8}\nbots: [./low.sh, ./high.sh]");
  EXPECT_EQ(
      sql("SELECT count(*), min(seatings), min(steps) FROM (SELECT count(DISTINCT number % 2) "
          "AS seatings, min(opening_steps) >= 8 AS steps FROM game JOIN game_log ON game_id = "
          "id GROUP BY opening)"),
      "6,2,1");
  EXPECT_THAT(congkak({"standings"}).err, Not(HasSubstr(kRepeatsWarning)));
}

TEST_F(Formats, AnOpeningFileIsReadAsPeopleSaveIt) {
  folder().write("book.txt", "# two lines\r\n\r\n1+2 s7  # the first\r\n7+5 s2\r\n");
  play("games: 4\nopenings: {file: book.txt}\n" + random_bots("ab"));
  EXPECT_EQ(sql("SELECT substr(moves, 1, 6), count(*) FROM games GROUP BY 1"),
            "1+2 s7,2\n7+5 s2,2");

  folder().write("book.txt", "1+2\n\n1+9\n");
  const Finished refused = congkak({"run", "cup.yaml", "--name", "other"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("book.txt:3"));
}

}  // namespace
}  // namespace congkak::test
