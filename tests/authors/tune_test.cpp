#include <csignal>

#include "tests/authors/author.hpp"

namespace congkak::test {
namespace {

using testing::HasSubstr;

class Tune : public Author {
 protected:
  /// `row` starts far below its best value, and the bot does not read `unread`.
  void describe(const std::string& more,
                const std::string& row = "start: -1, min: -1, max: 1") const {
    configure(std::string(kPatience) + "seed: 1\n" +
              "bot: {command: congkak-bot-alphabeta, options: {depth: 1}}\n" +
              "parameters:\n  row: {" + row + ", c_end: 0.3, r_end: 0.02}\n" +
              "  unread: {start: 5, min: 0, max: 10, integer: true}\n" + more);
  }

  long pairs_stored() const {
    const Finished found = congkak({"sql", "SELECT count(*) FROM tune_pair", "--format", "csv"});
    return found.status == 0 ? std::stol(found.out.substr(found.out.find('\n'))) : 0;
  }
};

TEST_F(Tune, MendsAPoorWeightAndProvesIt) {
  describe("pairs: 400\nconcurrency: 1\n");
  const Json tune = json({"tune", "cup.yaml"});
  EXPECT_EQ(tune["pairs"], 400);
  EXPECT_GT(tune["parameters"]["row"], -0.5);
  EXPECT_EQ(tune["parameters"]["unread"], 5);
  EXPECT_EQ(tune["test"]["verdict"], "H1");

  const Finished again = congkak({"tune", "cup.yaml"});
  EXPECT_THAT(again.out, HasSubstr("options: {depth: 1, row: " + tune["parameters"]["row"].dump() +
                                   ", unread: 5}"));
  EXPECT_THAT(again.err, HasSubstr("unread has not moved beyond noise"));
  EXPECT_EQ(pairs_stored(), 400);
  EXPECT_EQ(json({"tune", "cup.yaml", "--db", "other.db"})["parameters"], tune["parameters"]);
}

TEST_F(Tune, SaysWhenAValueHasHitItsBound) {
  describe("pairs: 400\nconcurrency: 1\nsprt: false\n", "start: -1, min: -1.5, max: -0.5");
  EXPECT_THAT(congkak({"tune", "cup.yaml"}).err, HasSubstr("row has hit its bound"));
}

TEST_F(Tune, ReusesItsProcessesAndTestsOnOtherOpenings) {
  folder().write("book.txt", "1+2\n1+3\n1+4\n1+5\n");
  describe("pairs: 30\ngames: 4\nconcurrency: 1\ntranscripts: said\nopenings: {file: book.txt}\n");
  ok({"tune", "cup.yaml"});
  EXPECT_EQ(shell("cat said/cup/*.* | grep -c '> congkak'").out, "2\n");
  EXPECT_EQ(shell("cat said/cup/*.* | grep -o 'moves=...' | sort -u").out,
            "moves=1+2\nmoves=1+3\nmoves=1+4\n");
  EXPECT_EQ(sql("SELECT DISTINCT substr(moves, 1, 3) FROM games"), "1+5");
}

TEST_F(Tune, PlaysOnAfterAKillAndCountsEachPairOnce) {
  describe("pairs: 6000\nconcurrency: 2\nsprt: false\n");
  const auto running = start({"tune", "cup.yaml"});
  ASSERT_TRUE(eventually([&] { return pairs_stored() > 0; }));
  running->signal(SIGKILL);
  running->wait();
  ASSERT_LT(pairs_stored(), 6000);
  EXPECT_EQ(json({"tunes"})[0]["state"], "unfinished");
  EXPECT_EQ(json({"tune", "cup.yaml"})["state"], "finished");
  EXPECT_EQ(sql("SELECT count(*), count(DISTINCT pair) FROM tune_pair"), "6000,6000");
  ok({"verify"});
}

TEST_F(Tune, RefusesToMixUnlikeGames) {
  describe("pairs: 10\n");
  ok({"tune", "cup.yaml"});
  describe("pairs: 10\n", "start: 0, min: -1, max: 1");
  EXPECT_THAT(refusal({"tune", "cup.yaml"}), HasSubstr("row: "));
  ok({"delete", "cup", "--yes"});
  ok({"tune", "cup.yaml"});
}

TEST_F(Tune, IsMergedAndVerified) {
  describe("pairs: 50\ngames: 4\n");
  const Json tune = json({"tune", "cup.yaml", "--db", "other.db"});
  ok({"merge", "other.db"});
  EXPECT_EQ(json({"tunes", "cup"}), tune);
  ok({"verify"});
  ASSERT_EQ(shell("python3 -c \"import sqlite3; sqlite3.connect('other.db', isolation_level=None)"
                  ".execute('UPDATE tune_point SET value = value + 1')\"")
                .status,
            0);
  EXPECT_EQ(congkak({"verify", "--db", "other.db"}).status, 1);
}

TEST_F(Tune, StopsForABotThatAlwaysFaults) {
  configure(std::string(kPatience) + "bot: " + scripted("go:shout=oops go:exit=3") +
            "\nparameters: {x: {start: 0, min: 0, max: 1}}\n");
  const Finished tune = congkak({"tune", "cup.yaml"});
  EXPECT_EQ(tune.status, 1);
  EXPECT_THAT(tune.err, HasSubstr("oops"));
}

TEST_F(Tune, NamesTheLineOfABadParameter) {
  for (const char* row :
       {"start: 2, min: -1, max: 1", "start: 1, min: 1, max: 1", "min: 0, max: 1",
        "start: .nan, min: 0, max: 1", "start: 0.5, min: 0, max: 1, integer: yes"}) {
    describe("", row);
    EXPECT_THAT(refusal({"tune", "cup.yaml"}), HasSubstr("cup.yaml:5:")) << row;
  }
  describe("");
  EXPECT_THAT(refusal({"run", "cup.yaml"}), HasSubstr("congkak tune"));
  EXPECT_FALSE(exists(database()));
}

}  // namespace
}  // namespace congkak::test
