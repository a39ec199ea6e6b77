#include <csignal>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/arena.hpp"

namespace congkak {
namespace {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

Json json_of(const test::Arena& arena, Words words) {
  words.insert(words.end(), {"--format", "json"});
  return Json::parse(arena.ok(words));
}

TEST(Ladder, EachRungBeatsTheOneBelow) {
  const test::Arena arena;
  const std::vector<std::pair<std::string, std::string>> rungs{
      {"congkak-bot-greedy", "congkak-bot-random"},
      {"congkak-bot-mcts --nodes 100", "congkak-bot-random"},
      {"congkak-bot-alphabeta --depth 3", "congkak-bot-greedy"},
      {"congkak-bot-solver", "congkak-bot-alphabeta --depth 3"}};
  for (const auto& [higher, lower] : rungs) {
    const Json match = json_of(arena, {"match", higher, lower, "--games", "40", "--nodes", "5000",
                                       "--seed", "1", "--move-ms", "600000", "--concurrency", "1"});
    EXPECT_GE(match["wins"], 28) << higher << " against " << lower;
  }
}

TEST(SolveCommand, PrintsTheMatrixAndStrategiesOfABlindChoice) {
  const test::Arena arena;
  const Json solved = json_of(arena, {"solve", "--moves", "1+1 2+2", "--memory", "32M"});
  EXPECT_EQ(solved["value"], 0);
  EXPECT_EQ(solved["matrix"][1], Json({1, 0, -1, 1, 1, 1, 1}));
  EXPECT_EQ(solved["strategy"]["north"], Json({{"2", 0.333333}, {"3", 0.333333}, {"7", 0.333333}}));
  EXPECT_GT(solved["nodes"], 21);
  EXPECT_THAT(arena.ok({"solve", "--memory", "32"}),
              testing::HasSubstr("Best for south: hole 1 (100%)"));
}

TEST(SolveCommand, GivesEachHolesValueForSouth) {
  const test::Arena arena;
  const Json solved = json_of(arena, {"solve", "--position", "0,0,5,0/0/1,0,1,0/20/north", "--goal",
                                      "seeds", "--memory", "32M"});
  EXPECT_EQ(solved["value"], -27);
  EXPECT_EQ(solved["moves"]["1"], -27);
  EXPECT_GT(solved["moves"]["3"], -27);
  EXPECT_EQ(json_of(arena, {"solve", "--position", "0,0/3/0,0/1/over", "--memory", "32M"})["value"],
            1);
}

TEST(SolveCommand, AtALimitPrintsBoundsAndNoGuess) {
  const test::Arena arena;
  const Json open = json_of(arena, {"solve", "--moves", "1+7", "--nodes", "5", "--memory", "32M"});
  EXPECT_TRUE(open["value"].is_null());
  EXPECT_EQ(open["bounds"], Json({-1, 1}));
  EXPECT_LE(open["nodes"], 5);
  const Json timed = json_of(arena, {"solve", "--rules", "holes=10,seeds=4", "--goal", "seeds",
                                     "--time", "50ms", "--memory", "32M"});
  EXPECT_EQ(timed["complete"], false);
  EXPECT_TRUE(timed["strategy"]["south"].is_null());
}

TEST(SolveCommand, PrintsItsBoundsWhenInterrupted) {
  const test::Arena arena;
  const auto solving = arena.start({"solve", "--rules", "holes=10,seeds=4", "--goal", "seeds",
                                    "--threads", "1", "--memory", "32M"});
  // Beside the one that waits for signals, a third thread means that the search has started.
  const std::string status = "/proc/" + std::to_string(solving->pid()) + "/status";
  ASSERT_TRUE(test::eventually(
      [&] { return test::contents(status).find("Threads:\t3") != std::string::npos; }));
  solving->signal(SIGINT);
  const test::Finished finished = solving->wait();
  EXPECT_EQ(finished.status, 130);
  EXPECT_THAT(finished.out, testing::HasSubstr("of 100 steps solved"));
}

TEST(SolverCommands, RefuseBadArgumentsWithStatusTwo) {
  const test::Arena arena;
  const std::vector<std::pair<Words, std::string>> cases{
      {{"solve", "--rules", "rounds=3"}, "round 1 of 3"},
      {{"solve", "--time", "soon"}, "--time: 'soon'"},
      {{"solve", "--memory", "1"}, "from 32M"},
      {{"solve", "--memory", "9999999G"}, "this machine's"},
      {{"solve", "--goal", "glory"}, "--goal"},
      {{"book", "--rules", "rounds=2"}, "one round"},
      {{"book", "--output", "."}, "name of a file"},
      {{"analyze", "1"}, "no results"}};
  for (const auto& [words, message] : cases) {
    const test::Finished finished = arena.congkak(words);
    EXPECT_EQ(finished.status, 2) << message;
    EXPECT_THAT(finished.err, testing::HasSubstr(message));
  }
  EXPECT_FALSE(test::exists(arena.database()));
}

TEST(BookCommand, WritesTheStartOfTheShippedBookAndTheBotReadsIt) {
  const test::Arena arena;
  arena.ok({"book", "--steps", "2", "--output", "short.txt"});
  const std::string book = test::contents(arena.folder() / "short.txt");
  EXPECT_THAT(book, testing::HasSubstr("start | south | 0 | 1:1\n"));
  EXPECT_THAT(test::contents(test::source_file("bots/solver/book.txt")), testing::StartsWith(book));
  const test::Finished bot = test::run(
      {test::product_program("congkak-bot-solver"), "--book", arena.folder() / "short.txt"},
      {.input = "game seat=north\ngo id=1 phase=blind mine=7,7,7,7,7,7,7 theirs=7,7,7,7,7,7,7 "
                "homes=0,0 ms=0\n"});
  EXPECT_THAT(bot.out, testing::HasSubstr("source=book"));
}

constexpr const char* kSmallCup = R"(
rules: holes=4,seeds=3
games: 20
seed: 1
time: {nodes: 100000, move_ms: 600000}
bots: [{name: solver, command: congkak-bot-solver}, {name: random, command: congkak-bot-random}]
)";

TEST(AnalyzeCommand, GivesEachBotsShareAndStoresTheVerdictsOnce) {
  const test::Arena arena;
  ASSERT_EQ(arena.run(kSmallCup + std::string("openings: {random: 1}")).status, 0);
  const Json shares = json_of(arena, {"analyze", "--memory", "32M"});
  ASSERT_EQ(shares.size(), 2U);
  EXPECT_EQ(shares[0]["bot"], "solver");
  EXPECT_EQ(shares[0]["share"], 1.0);
  EXPECT_GT(shares[1]["mistakes"], 0);
  EXPECT_EQ(json_of(arena, {"analyze", "--memory", "32M"}), shares);
  EXPECT_EQ(arena.sql("SELECT count(*) FROM verdict JOIN answers ON game = game_id AND "
                      "answers.answer = verdict.answer WHERE answers.seat != iif(verdict.seat, "
                      "'north', 'south')"),
            "0");

  const std::string game = arena.sql("SELECT min(game_id) FROM verdict WHERE value < best_value");
  int mistakes = 0;
  // A starved review still shows what the earlier one proved.
  for (const Json& choice : json_of(arena, {"analyze", game, "--nodes", "1", "--memory", "32M"})) {
    if (choice["verdict"] != "mistake") continue;
    ++mistakes;
    EXPECT_EQ(choice["bot"], "random");
    EXPECT_NE(choice["better_hole"], choice["hole"]);
  }
  EXPECT_GT(mistakes, 0);
  EXPECT_EQ(arena.congkak({"analyze", "999"}).status, 2);
}

TEST(AnalyzeCommand, ShowsWhatItCannotProveAsUnknownAndRetriesOnRequest) {
  const test::Arena arena;
  ASSERT_EQ(arena.run(kSmallCup).status, 0);
  const auto unknown = [&](Words words) {
    words.insert(words.end(), {"--memory", "32M"});
    int total = 0;
    for (const Json& bot : json_of(arena, words)) total += bot["unknown"].get<int>();
    return total;
  };
  const int starved = unknown({"analyze", "--nodes", "1"});
  EXPECT_GT(starved, 20);
  EXPECT_EQ(unknown({"analyze"}), starved);
  EXPECT_EQ(unknown({"analyze", "--retry"}), 0);
}

TEST(BalancedTournament, GivesEachPairAnOpeningOfItsOwn) {
  const test::Arena arena;
  ASSERT_EQ(arena
                .run("games: 20\nconcurrency: 2\nopenings: {balanced: 4}\ntime: {move_ms: 600000}\n"
                     "bots: [congkak-bot-greedy, congkak-bot-random]")
                .status,
            0);
  EXPECT_EQ(arena.sql("SELECT count(DISTINCT opening), count(DISTINCT opening || ' ' || (number / "
                      "2)) FROM game"),
            "10,10");
}

}  // namespace
}  // namespace congkak
