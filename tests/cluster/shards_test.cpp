#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/arena.hpp"

namespace congkak::test {
namespace {

using testing::HasSubstr;

class Shards : public testing::Test {
 protected:
  std::string cup(const std::string& settings, const std::string& crasher = "go:exit=1") const {
    return settings +
           "\ngames: 14\nrules: holes=4,seeds=3\nopenings: {random: 1}\ntime: {move_ms: 60000}\n"
           "bots:\n  - congkak-bot-random\n  - congkak-bot-greedy\n" +
           arena_.scripted_entry("talker", "'go:say=info id={id} a=1{n}'") +
           arena_.scripted_entry("crasher", crasher);
  }

  /// All that is stored of each game, but for its id and times.
  std::string games_in(const std::string& database) const {
    return arena_.ok({"sql", "--db", database,
                      "SELECT south, north, number, moves, result, g.reason, detail, "
                      "(SELECT count(info) FROM answers WHERE game = g.id) "
                      "FROM games g LEFT JOIN faults ON game = id ORDER BY 1, 2, 3"});
  }

  Arena arena_;
};

TEST_F(Shards, MergedInAnyOrderAndRepeatedlyEqualOneRun) {
  for (const std::string format : {"round-robin", "gauntlet"}) {
    arena_.configure(cup("seed: 5\nformat: " + format));
    const std::string whole = format + "/whole.db", merged = format + "/merged.db";
    const std::string standings = arena_.ok({"run", "cup.yaml", "--db", whole});
    for (const std::string shard : {"0", "1", "2"}) {
      const std::string path = fmt::format("{}/{}.db", format, shard);
      arena_.ok({"run", "cup.yaml", "--shard", shard + "/3", "--db", path});
      EXPECT_EQ(arena_.ok({"sql", "--db", path, "--format=csv",
                           "SELECT games = planned AS ok FROM tournaments"}),
                "ok\n1\n");
    }
    EXPECT_THAT(arena_.congkak({"merge", format + "/2.db", "--db", merged}).err,
                HasSubstr("still lacks games"));
    const std::string untouched = contents(arena_.folder() / (format + "/1.db"));
    const Finished done = arena_.congkak({"merge", format + "/1.db", format + "/2.db", merged,
                                          format + "/0.db", format + "/1.db", "--db", merged});
    EXPECT_THAT(done.err, HasSubstr("is complete"));
    EXPECT_TRUE(contents(arena_.folder() / (format + "/1.db")) == untouched);
    EXPECT_FALSE(exists(arena_.folder() / (format + "/1.db-wal")));
    EXPECT_EQ(games_in(merged), games_in(whole));
    arena_.ok({"verify", "--db", merged});
    EXPECT_EQ(arena_.ok({"standings", "--db", merged}), standings);
    EXPECT_THAT(arena_.congkak({"run", "cup.yaml", "--db", merged}).err,
                HasSubstr("already finished"));
  }
}

TEST_F(Shards, HaveTheirOwnDatabaseAndARunPlaysWhatNoShardBrought) {
  arena_.configure(cup("seed: 5"));
  arena_.ok({"run", "cup.yaml", "--shard", "2/2"});
  EXPECT_FALSE(exists(arena_.database()));
  arena_.ok({"merge", "results/arena.shard-2-of-2.db"});
  const long brought = arena_.count_games();
  EXPECT_THAT(arena_.congkak({"run", "cup.yaml"}).err,
              HasSubstr("Played " + std::to_string(84 - brought) + " games"));
}

TEST_F(Shards, OfADifferentTournamentAreRefusedAndNothingIsWritten) {
  arena_.configure(cup("seed: 5"));
  arena_.ok({"run", "cup.yaml", "--shard", "1/2", "--db", "first.db"});
  int count = 0;
  for (const auto& [config, message] :
       {std::pair{cup("seed: 6"), "seed: is another"},
        {cup("seed: 5\nscoring: seeds"), "scoring: was games"},
        {cup("seed: 5", "go:exit=2"), "'crasher': is another version"}}) {
    const std::string other = std::to_string(++count) + ".db";
    arena_.configure(config);
    arena_.ok({"run", "cup.yaml", "--shard", "2/2", "--db", other});
    const Finished done = arena_.congkak({"merge", "first.db", other});
    EXPECT_EQ(done.status, 2);
    EXPECT_THAT(done.err, HasSubstr(message));
    EXPECT_FALSE(exists(arena_.database()));
  }
}

TEST_F(Shards, NeedASeedAndAFormatThatIsKnownBeforehand) {
  for (const auto& [settings, shard, message] :
       {std::tuple{"", "1/2", "add `seed: "},
        {"seed: 1\nformat: swiss", "1/2", "round robin or a gauntlet"},
        {"seed: 1", "3/2", "--shard takes I/N"}}) {
    arena_.configure(cup(settings));
    const Finished done = arena_.congkak({"run", "cup.yaml", "--shard", shard});
    EXPECT_EQ(done.status, 2);
    EXPECT_THAT(done.err, HasSubstr(message));
  }
  EXPECT_FALSE(exists(arena_.folder() / "results"));
}

TEST_F(Shards, RulingsOutlastAMerge) {
  arena_.configure(cup("seed: 5"));
  arena_.ok({"run", "cup.yaml", "--db", "played.db"});
  arena_.ok({"merge", "played.db"});
  arena_.ok({"void", "3", "--note", "why"});
  arena_.ok({"merge", "played.db"});
  EXPECT_EQ(arena_.sql("SELECT count(*), sum(status = 'void') FROM games"), "84,1");
  EXPECT_THAT(arena_.congkak({"merge", arena_.database(), "--db", "played.db"}).err,
              HasSubstr("has rulings"));
  arena_.ok({"merge", arena_.database(), "--db", "copy.db"});
  arena_.ok({"void", "3", "--undo", "--db", "copy.db"});
  EXPECT_EQ(games_in("copy.db"), games_in("played.db"));
}

}  // namespace
}  // namespace congkak::test
