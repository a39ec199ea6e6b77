// The commands that read results, on a tournament that was really played.

#include <filesystem>
#include <set>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "arena/store/database.hpp"
#include "tests/support/arena.hpp"

namespace congkak::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using Words = std::vector<std::string>;

json json_of(const Arena& arena, Words arguments) {
  arguments.insert(arguments.end(), {"--format", "json"});
  return json::parse(arena.ok(arguments));
}

void expect_keys(const json& object, const Words& keys) {
  for (const auto& key : keys) EXPECT_TRUE(object.contains(key)) << key << " in " << object;
}

std::set<std::string> files_in(const std::string& folder) {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder))
    names.insert(entry.path().filename());
  return names;
}

class Reading : public testing::Test {
 protected:
  void SetUp() override {
    const Finished done = arena_.run(
        "games: 6\nseed: 1\nopenings: {random: 1}\ntime: {move_ms: 60000}\nbots:\n"
        "  - {name: greedy, command: congkak-bot-greedy}\n" +
        arena_.scripted_entry(
            "talker", "'go:say=info id={id} depth=1{n}info id={id} depth=2 hole={hole}{n}'") +
        arena_.scripted_entry("crasher", "go:exit=1"));
    ASSERT_EQ(done.status, 0) << done.err;
  }

  void tamper(const std::string& sql) {
    arena::Database::open_to_write(arena_.database())->execute(sql);
  }

  Arena arena_;
};

TEST_F(Reading, StandingsAreBestFirstAroundAMeanOf1500) {
  const json rows = json_of(arena_, {"standings"});
  ASSERT_EQ(rows.size(), 3U);
  expect_keys(rows[0], {"rank", "bot", "version", "elo", "error", "score", "games", "wins", "draws",
                        "losses", "margin", "faults"});
  EXPECT_EQ(rows[0]["bot"], "greedy");
  EXPECT_NEAR(
      rows[0]["elo"].get<double>() + rows[1]["elo"].get<double>() + rows[2]["elo"].get<double>(),
      4500, 0.1);
  EXPECT_EQ(rows[2]["losses"], 12);
  EXPECT_EQ(rows[2]["faults"], 12);
  EXPECT_EQ(json_of(arena_, {"run", "cup.yaml"}), rows);
  EXPECT_THAT(arena_.ok({"standings"}), HasSubstr("score against"));
  EXPECT_EQ(json_of(arena_, {"standings", "--cross"}).size(), 6U);
}

TEST_F(Reading, GamesReplayToTheirHomesAndCanBeFiltered) {
  const json games = json_of(arena_, {"games"});
  ASSERT_EQ(games.size(), 18U);
  expect_keys(games[0], {"id", "tournament", "rules", "south", "north", "moves", "homes", "result",
                         "reason"});
  for (const json& game : json_of(arena_, {"games", "--reason", "finished"})) {
    const json board = json_of(arena_, {"board", "--moves", game["moves"]});
    EXPECT_EQ(board["homes"], game["homes"]);
    EXPECT_EQ(board["turn"], "over");
  }
  EXPECT_EQ(json_of(arena_, {"games", "--reason", "crash"}).size(), 12U);
  EXPECT_EQ(json_of(arena_, {"games", "--faults", "--bot", "greedy"}).size(), 6U);
  EXPECT_EQ(json_of(arena_, {"games", "--bot", "crasher", "--result", "loss"}).size(), 12U);
  EXPECT_EQ(
      json_of(arena_, {"games", "--bot", "crasher", "--opponent", "talker", "--result", "south"})
          .size(),
      3U);
  EXPECT_EQ(json_of(arena_, {"games", "--limit", "5", "--tournament", "cup"}).size(), 5U);
  EXPECT_EQ(json_of(arena_, {"games", "--result", "none"}), json::array());
}

TEST_F(Reading, ShowAndTheAnswersViewAgreeOnEachAnswer) {
  const std::string id =
      arena_.sql("SELECT min(id) FROM games WHERE south = 'talker' AND reason = 'finished'");
  const json game = json_of(arena_, {"show", id});
  EXPECT_EQ(game["steps"][0]["assigned"], true);
  EXPECT_EQ(game["steps"].back()["board"]["homes"], game["homes"]);
  json shown = json::array();
  for (const json& step : game["steps"]) {
    for (const json& answer : step["answers"]) {
      shown.push_back(answer);
      const std::string info =
          answer["seat"] == "south" ? "depth=2 hole=" + answer["hole"].dump() : "";
      EXPECT_EQ(answer["info"], info);
    }
  }
  EXPECT_GT(shown.size(), 10U);
  EXPECT_EQ(
      json_of(
          arena_,
          {"sql",
           "SELECT seat, hole, ms, coalesce(info, '') AS info FROM answers WHERE game = " + id}),
      shown);
  EXPECT_THAT(arena_.ok({"show", id}), HasSubstr("s7   s6   s5"));
}

TEST_F(Reading, HeadToHeadAndHistoryFollowABotAcrossTournaments) {
  arena_.ok({"run", "cup.yaml", "--name", "second"});
  const json meetings = json_of(arena_, {"h2h", "crasher", "greedy"});
  ASSERT_EQ(meetings.size(), 2U);
  EXPECT_EQ(meetings[1]["losses"], 6);
  EXPECT_EQ(meetings[1]["pairs"], json({3, 0, 0, 0, 0}));
  const json history = json_of(arena_, {"history", "talker"});
  ASSERT_EQ(history.size(), 2U);
  EXPECT_EQ(history[1]["tournament"], "second");
  EXPECT_EQ(history[1]["elo"], json_of(arena_, {"standings"})[1]["elo"]);
  EXPECT_EQ(history[0]["overall_elo"], json_of(arena_, {"standings", "--all"})[1]["elo"]);
  EXPECT_EQ(json_of(arena_, {"bots"})[0]["games"], 24);
}

TEST_F(Reading, EveryCommandHasEveryFormatAndChangesNothing) {
  const std::string before = contents(arena_.database());
  const auto files = files_in(arena_.folder() / "results");
  for (Words command : std::vector<Words>{{"tournaments"},
                                          {"bots"},
                                          {"standings"},
                                          {"games"},
                                          {"show", "1"},
                                          {"h2h", "greedy", "talker"},
                                          {"history", "greedy"},
                                          {"sql", "SELECT * FROM faults"},
                                          {"verify"}}) {
    EXPECT_FALSE(json_of(arena_, command).empty()) << command[0];
    EXPECT_NE(arena_.ok(command), "") << command[0];
    command.insert(command.end(), {"--format", "csv"});
    EXPECT_THAT(arena_.ok(command), testing::ContainsRegex("^[a-z_,]+\n[^\n]*,")) << command[0];
  }
  EXPECT_TRUE(contents(arena_.database()) == before);
  EXPECT_EQ(files_in(arena_.folder() / "results"), files);
}

TEST_F(Reading, SqlOnlyReads) {
  const std::string before = contents(arena_.database());
  for (const char* query :
       {"DELETE FROM game", "DELETE FROM games", "DROP VIEW games", "SELECT 1; DELETE FROM fault",
        "ATTACH 'new.db' AS other", "VACUUM INTO 'new.db'", "PRAGMA journal_mode = DELETE",
        "PRAGMA query_only = OFF", "CREATE TEMP TABLE t (x)", "BEGIN", "SELEKT", ""}) {
    const Finished done = arena_.congkak({"sql", query});
    EXPECT_EQ(done.status, 2) << query;
    EXPECT_THAT(done.err, HasSubstr("QUERY"));
  }
  EXPECT_TRUE(contents(arena_.database()) == before);
  EXPECT_FALSE(exists(arena_.folder() / "new.db"));
  EXPECT_EQ(json_of(arena_, {"sql", "SELECT 1 AS a, 2.5 AS a, NULL AS b, x'00ff' AS c; -- fine"}),
            json::parse(R"([{"a":1,"a:2":2.5,"b":null,"c":"00ff"}])"));
  EXPECT_THAT(arena_.ok({"sql", "SELECT name FROM pragma_table_info('games')"}),
              HasSubstr("south_home"));
  EXPECT_THAT(arena_.congkak({"sql", "SELECT * FROM gmes"}).err,
              HasSubstr("the views are tournaments"));
}

TEST_F(Reading, VerifyFindsEachKindOfDamage) {
  const std::string id = arena_.sql("SELECT min(id) FROM games WHERE reason = 'finished'");
  const std::string sound = contents(arena_.database());
  const std::vector<std::pair<std::string, std::string>> damages{
      {"UPDATE game SET result = 3 WHERE id = " + id, "its result is none"},
      {"UPDATE game SET south_home = 99 WHERE id = " + id, "its homes are 99-"},
      {"UPDATE game_log SET moves = 's9' || substr(moves, 4) WHERE game_id = " + id,
       "step 1, s9, is illegal"},
      {"UPDATE game_log SET times = '' WHERE game_id = " + id, "one time for each answer"},
      {"DELETE FROM game_log WHERE game_id = " + id, "game " + id + ": its log is missing"},
      {"DELETE FROM fault", "its moves stop before the end"},
      {"UPDATE rating SET elo = elo + 5", "ratings do not follow"},
      {"DELETE FROM entry WHERE position = 0", "not between two bots"}};
  for (const auto& [sql, message] : damages) {
    tamper(sql);
    const Finished done = arena_.congkak({"verify"});
    EXPECT_EQ(done.status, 1) << sql;
    EXPECT_THAT(done.out, HasSubstr(message));
    arena_.folder().write("results/arena.db", sound);
  }
  arena_.folder().write("results/arena.db", sound.substr(0, sound.size() / 2));
  EXPECT_THAT(arena_.congkak({"verify"}).err, HasSubstr("is damaged"));
}

TEST_F(Reading, ANewerOrForeignDatabaseIsRefusedUntouched) {
  tamper("PRAGMA user_version = 999");
  arena_.folder().write("results/text.db", "not a database, but long enough to have a header");
  ASSERT_EQ(run({"sqlite3", arena_.folder() / "results/other.db",
                 "PRAGMA journal_mode = WAL; CREATE TABLE game (x)"})
                .status,
            0);
  const auto files = files_in(arena_.folder() / "results");
  for (const auto& [name, message] : {std::pair{"arena.db", "newer congkak"},
                                      {"text.db", "not a congkak database"},
                                      {"other.db", "not a congkak database"}}) {
    const std::string path = arena_.folder() / ("results/" + std::string(name));
    const std::string before = contents(path);
    for (const Words& command : {Words{"standings", "--db", path},
                                 {"run", "cup.yaml", "--db", path},
                                 {"void", "1", "--db", path}}) {
      const Finished done = arena_.congkak(command);
      EXPECT_EQ(done.status, 2);
      EXPECT_THAT(done.err, HasSubstr(message));
    }
    EXPECT_TRUE(contents(path) == before) << name;
  }
  EXPECT_EQ(files_in(arena_.folder() / "results"), files);
}

TEST_F(Reading, AnUnknownNameGetsASuggestion) {
  EXPECT_THAT(arena_.congkak({"history", "gredy"}).err, HasSubstr("did you mean 'greedy'?"));
  EXPECT_THAT(arena_.congkak({"standings", "--tournament", "cop"}).err,
              HasSubstr("did you mean 'cup'?"));
  EXPECT_THAT(arena_.congkak({"show", "999"}).err, HasSubstr("results/arena.db has no game 999"));
}

TEST_F(Reading, PgnHoldsTheHeadersThatRatingProgramsRead) {
  const std::string pgn = arena_.ok({"games", "--format", "pgn", "--bot", "crasher", "--opponent",
                                     "greedy", "--result", "north", "--limit", "1"});
  EXPECT_THAT(pgn, StartsWith("[Event \"cup\"]\n"));
  EXPECT_THAT(pgn, testing::EndsWith("[White \"crasher\"]\n[Black \"greedy\"]\n[Result "
                                     "\"0-1\"]\n[Termination \"crash\"]\n\n0-1\n\n"));
}

TEST(Database, IsFoundByFlagThenConfigThenEnvironmentThenDefault) {
  const Arena arena;
  arena.folder().write(
      "sub/cup.yaml",
      "database: mine?#%41.db\ngames: 2\nbots: [congkak-bot-random, congkak-bot-greedy]");
  const auto looked_in = [&](Words words) {
    words.insert(words.begin(), {product_program("congkak"), "games"});
    return run(words, {.dir = arena.folder().path(), .env = {"CONGKAK_DB=env.db"}}).err;
  };
  EXPECT_THAT(looked_in({"--config", "sub/cup.yaml", "--db", "flag.db"}),
              HasSubstr(arena.folder() / "flag.db"));
  EXPECT_THAT(looked_in({"--config", "sub/cup.yaml"}),
              HasSubstr(arena.folder() / "sub/mine?#%41.db"));
  EXPECT_THAT(looked_in({}), HasSubstr(arena.folder() / "env.db"));
  EXPECT_THAT(arena.congkak({"games"}).err, HasSubstr(arena.database()));
  EXPECT_EQ(files_in(arena.folder().path()), std::set<std::string>{"sub"});
  arena.ok({"run", "sub/cup.yaml"});
  EXPECT_TRUE(exists(arena.folder() / "sub/mine?#%41.db"));
  EXPECT_EQ(json_of(arena, {"--config", "sub/cup.yaml", "games"}).size(), 2U);
}

TEST(Text, NamesAndOutputStayTextEverywhere) {
  const Arena arena;
  const std::string injection = "x'); DROP TABLE game; --";
  const Finished done = arena.run(
      "games: 2\ntime: {move_ms: 60000}\nbots:\n" +
      arena.scripted_entry("'=cmd|\"calc\",1'", "'go:say=info id={id} a={e}[31m{bad}\"{n}'") +
      arena.scripted_entry("\"" + injection + "\"",
                           "'go2:shout=@SUM(1){e}]0;title{bad}{r}' go2:exit=1"));
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_EQ(json_of(arena, {"games", "--bot", injection}).size(), 2U);
  EXPECT_THAT(arena.ok({"standings", "--format", "csv"}),
              HasSubstr("1,\"'=cmd|\"\"calc\"\",1\",1,"));
  EXPECT_THAT(arena.sql("SELECT output FROM faults"),
              StartsWith("\"'@SUM(1)\\x1b]0;title\\xff\\x0d\""));
  for (const char* format : {"table", "csv", "json"}) {
    const std::string shown =
        arena.ok({"show", "1", "--format", format}) +
        arena.ok({"sql", "SELECT char(27, 155, 8238), * FROM faults, answers", "--format", format});
    EXPECT_THAT(shown, HasSubstr("[31m"));
    for (const char* raw : {"\x1b", "\xff", "\r", "\xc2\x9b", "\xe2\x80\xae"})
      EXPECT_THAT(shown, Not(HasSubstr(raw)));
  }
}

TEST(EngineCommands, BoardAndPerftPrintTheirJson) {
  const Arena arena;
  EXPECT_EQ(json_of(arena, {"board", "--moves", "1+3"}), json::parse(R"({"south":[1,0,8,8,8,8,8],
      "north":[7,7,0,8,8,8,8],"homes":[1,1],"turn":"south","hand":{"seat":"north","seeds":9,"next":"s3"}})"));
  const json round = json_of(arena, {"board", "--rules", "holes=5,seeds=5,rounds=3", "--moves",
                                     "2+1 n5 s3 n2 s3 s5 s5 s3 n2 s4 n5 s3 s2 n4 s5"});
  EXPECT_EQ(round["round"], 2);
  EXPECT_EQ(round["burnt"], json({"n1", "n2"}));
  EXPECT_EQ(arena.ok({"board", "--position", "1,0,12/3/0,2,0/0/north"}),
            "         n1   n2   n3\n"
            "       (  0)(  2)(  0) north\n"
            " [  3]                 [  0]\n"
            " south ( 12)(  0)(  1)\n"
            "         s3   s2   s1\n"
            "North to choose.\n"
            "Position: 1,0,12/3/0,2,0/0/north\n");
  const json perft = json_of(arena, {"perft", "3", "--split"});
  expect_keys(perft, {"depth", "seconds"});
  EXPECT_EQ(perft["count"], 4199);
  int sum = 0;
  for (const json& step : perft["split"]) sum += step["count"].get<int>();
  EXPECT_EQ(sum, 4199);
  EXPECT_EQ(json_of(arena, {"perft", "0"})["count"], 1);
}

TEST(Answers, OfLongGamesNeedNoLargeTemporaryFile) {
  const Arena arena;
  arena.ok({"match", "congkak-bot-greedy", "congkak-bot-greedy", "--rules",
            "holes=10,seeds=12,rounds=99", "--games", "2", "--seed", "1", "--name", "long"});
  const Finished done = arena.shell(
      "ulimit -f 40000; congkak sql 'SELECT count(*) > 2000 AS long, min(ms) >= 0 AS timed FROM "
      "answers' --format csv");
  EXPECT_EQ(done.out, "long,timed\n1,1\n") << done.err;
}

}  // namespace
}  // namespace congkak::test
