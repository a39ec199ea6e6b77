#include <gmock/gmock.h>

#include "tests/support/arena.hpp"

namespace congkak::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string kOffer = "'congkak:reply=ready batch=4{n}' ";

std::string batch_cup(const std::string& settings) {
  return settings + "\nconcurrency: 1\nrules: holes=4,seeds=4\nbots:\n  - congkak-bot-random\n";
}

TEST(Batching, GivesTheGamesOfAnUnbatchedRun) {
  const auto games = [](const std::string& settings) {
    const Arena arena;
    arena.run(settings +
              "\nseed: 3\ngames: 20\nrules: holes=5,seeds=3,rounds=2\ntime: {nodes: 200, move_ms: "
              "60000}\n"
              "bots: [congkak-bot-random, congkak-bot-greedy, congkak-bot-alphabeta, "
              "congkak-bot-mcts, congkak-bot-solver]");
    EXPECT_THAT(arena.ok({"verify"}), HasSubstr("Replayed 200 games"));
    return arena.sql(
        "SELECT south, north, number, reason, moves, infos FROM games g "
        "JOIN (SELECT game_id, infos FROM game_log) ON game_id = id ORDER BY 1, 2, 3");
  };
  const std::string alone = games("");
  EXPECT_TRUE(games("batch: 7") == alone);
  EXPECT_TRUE(games("batch: 1024\nfreeze: true\nconcurrency: 3") == alone);
}

TEST(Batching, TakesTheLeastOfTheThreeNumbersAndOtherBotsNeverNotice) {
  const auto heard = [](const std::string& settings, const std::string& script) {
    const Arena arena;
    arena.run(batch_cup(settings + "\ngames: 12\nsandbox: off\ntime: {move_ms: 60000}") +
              arena.scripted_entry("ears", script, "env: {HEARD: heard}"));
    EXPECT_EQ(arena.sql("SELECT reason, count(*) FROM games GROUP BY 1"), "finished,12");
    return contents(arena.folder() / "heard");
  };
  const std::string batched = heard("batch: 8", kOffer);
  for (const char* line :
       {"\ngame table=4 seat=", "\ngo id=4 table=4 phase=blind", "\nend table=4 result="}) {
    EXPECT_THAT(batched, HasSubstr(line));
  }
  EXPECT_THAT(batched, Not(HasSubstr("table=5")));
  EXPECT_THAT(heard("batch: 8", ""), Not(HasSubstr("table=")));
  EXPECT_THAT(heard("", kOffer), Not(HasSubstr("table=")));
}

TEST(Batching, AnswersMayComeInAnyOrder) {
  const Arena arena;
  arena.folder().write("backward.py", R"(import os
pending = b""
while chunk := os.read(0, 1 << 16):
    *lines, pending = (pending + chunk).split(b"\n")
    for line in reversed(lines):
        word, *pairs = line.decode().split()
        field = dict(pair.split("=") for pair in pairs)
        if word == "congkak":
            print("ready batch=8", flush=True)
        elif word == "go":
            print(f"info id={field['id']} hole={field['legal'][-1]} table={field.get('table')}")
            print(f"move id={field['id']} hole={field['legal'][-1]}", flush=True)
)");
  arena.run(batch_cup("games: 16\nbatch: 8\ntime: {move_ms: 60000}") + "  - python3 backward.py\n");
  EXPECT_EQ(
      arena.sql("SELECT min(info GLOB 'hole=' || hole || ' table=[1-8]'), count(DISTINCT game) "
                "FROM answers WHERE bot = 'backward.py'"),
      "1,16");
}

TEST(Batching, TheFirstRequestSaysHowManyCameTogether) {
  // A count that is too high makes this bot wait for ever, and one too low makes it crash.
  const std::string bot = R"(import sys
waiting = []
for line in sys.stdin:
    word, *pairs = line.split()
    field = dict(pair.split("=") for pair in pairs)
    if word == "congkak":
        print("ready batch=8", flush=True)
    elif word == "go":
        assert ("batch" in field) == ("table" in field and not waiting)
        waiting.append(field)
        if len(waiting) == int(waiting[0].get("batch", 1)):
            for field in waiting:
                print(f"info id={field['id']} of={len(waiting) if 'table' in field else 'none'}")
                print(f"move id={field['id']} hole={field['legal'][0]}", flush=True)
            waiting = []
)";
  const auto play = [&](const std::string& games, const std::string& columns) {
    const Arena arena;
    arena.folder().write("counting.py", bot);
    arena.run(batch_cup("games: " + games + "\nseed: 1\nbatch: 8\ntime: {move_ms: 5000}") +
              "  - python3 counting.py\n");
    EXPECT_EQ(arena.sql("SELECT DISTINCT reason FROM games"), "finished");
    return arena.sql("SELECT " + columns + " FROM answers WHERE bot = 'counting.py'");
  };
  EXPECT_EQ(play("16", "max(info), count(DISTINCT game)"), "of=8,16");
  // Timing decides which requests come together, but of an odd number in two games one is alone.
  EXPECT_EQ(play("2", "count(*) % 2, min(info)"), "1,of=1");
}

TEST(Batching, TheDeadlineGrowsWithTheRequestsOutstanding) {
  const Arena arena;
  arena.run(
      batch_cup("games: 4\nbatch: 4\ntranscripts: said\ntime: {move_ms: 60000}") +
      arena.scripted_entry("slow", kOffer + "batched-go1:sleep=2500", "time: {move_ms: 2000}"));
  EXPECT_THAT(contents(arena.folder() / "said/cup/slow.table-1.log"), Not(HasSubstr("fault")));
  EXPECT_EQ(arena.sql("SELECT min(ms) > 600 FROM answers WHERE bot = 'slow' AND step = 1"), "1");
}

TEST(Batching, AFaultCostsOnlyTheGameInWhichItHappensAlone) {
  for (const std::string act :
       {"batched-go2:exit=1", "batched-go2:hang", "'batched-go2:reply=move id={id} hole=0{n}'"}) {
    const Arena arena;
    arena.run(batch_cup("games: 20\nbatch: 4\ntime: {move_ms: 60000}") +
              arena.scripted_entry("shy", kOffer + act,
                                   act.ends_with("hang") ? "time: {move_ms: 1000}" : ""));
    EXPECT_EQ(arena.sql("SELECT reason, count(*) FROM games GROUP BY 1"), "finished,20") << act;
    EXPECT_EQ(arena.bots_alive(), 0U);
  }
  const Arena arena;
  arena.run(batch_cup("games: 6\nbatch: 4\ntime: {move_ms: 60000}") +
            arena.scripted_entry("bad", kOffer + "go:exit=1") +
            arena.scripted_entry("dead", "congkak:exit=1"));
  EXPECT_EQ(arena.sql("SELECT bot, reason, count(*) FROM faults GROUP BY 1, 2"),
            "bad,crash,6\ndead,startup,12");
}

TEST(Batching, ARunWarnsOfAFaultInABatchAndOfABatchThatIsNotOffered) {
  const Arena arena;
  const Finished done = arena.run(
      batch_cup("games: 8\nbatch: 4\ntime: {move_ms: 60000}") +
      arena.scripted_entry("shy", kOffer + "'batched-go:shout=KeyError: table' batched-go:exit=1") +
      arena.scripted_entry("plain", ""));
  EXPECT_THAT(done.err, HasSubstr("shy had a fault in a batch (crash)"));
  EXPECT_THAT(done.err, HasSubstr("| KeyError: table"));
  EXPECT_THAT(done.err, HasSubstr("plain does not offer batching"));
  EXPECT_THAT(done.err, Not(HasSubstr("shy does not offer")));
}

}  // namespace
}  // namespace congkak::test
