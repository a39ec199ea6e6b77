#include "tests/formats/organiser.hpp"

namespace congkak::test {
namespace {

class OwnOpenings : public Organiser {
 protected:
  /// Long enough that no two are the same by chance.
  static constexpr const char* kOpenings = "seed: s\nopenings: {random: 10}\n";

  std::string openings_and_pairs() const {
    return sql("SELECT count(DISTINCT opening), count(*) / 2 FROM game");
  }
};

TEST_F(OwnOpenings, EachPairHasOneThatNoOtherPairHas) {
  for (const std::string format : {"round-robin", "swiss", "knockout", "league"}) {
    play("format: " + format + "\ngames: 4\n" + kOpenings + random_bots("abcd"));
    EXPECT_EQ(sql("SELECT DISTINCT count(*) FROM game GROUP BY opening"), "2") << format;
    ok({"verify"});
    std::filesystem::remove_all(folder() / "results");
  }
}

TEST_F(OwnOpenings, AGauntletGivesAllOpponentsTheSameAndItsErrorsAllowForThat) {
  const std::string settings = "games: 4\n" + std::string(kOpenings) + random_bots("abcdefgh");
  const Json allowed = row_of(play("format: gauntlet\n" + settings), "a");
  EXPECT_EQ(openings_and_pairs(), "2,14");
  // The same games, as if they were from a format that shares no openings.
  test::run({"sqlite3", database(), "UPDATE tournament SET format = 'round-robin'"});
  const Json plain = row_of(json({"standings"}), "a");
  EXPECT_EQ(allowed["elo"], plain["elo"]);
  EXPECT_GT(allowed["error"].get<double>(), 1.1 * plain["error"].get<double>());
}

TEST_F(OwnOpenings, AShortFileLimitsWhatAMatchCanKnow) {
  folder().write("few.txt", "1+2\n3+4\n5+6\n");
  const Json match =
      json({"match", "congkak-bot-random", "congkak-bot-random", "--games", "600", "--seed", "s",
            "--move-ms", "60000", "--openings", "few.txt", "--name", "few"});
  // 600 independent games would give about 28.
  EXPECT_GT(match["error"], 100);
  EXPECT_GT(json({"standings"})[0]["error"], 50);
  EXPECT_EQ(json({"h2h", match["bot"], match["opponent"]})[0]["error"], match["error"]);
}

TEST_F(OwnOpenings, ATournamentThatBeganWithSharedOnesKeepsThemAlsoThroughAMerge) {
  const std::string settings = kOpenings + random_bots("abcd");
  play("games: 2\n" + settings);
  test::run(
      {"sqlite3", database(), "UPDATE tournament SET last_sharing_version = 9223372036854775807"});
  std::filesystem::rename(folder() / "results", folder() / "old");
  ok({"merge", "old/arena.db"});
  play("games: 4\n" + settings);
  EXPECT_EQ(openings_and_pairs(), "7,12");
}

}  // namespace
}  // namespace congkak::test
