#include <filesystem>
#include <future>
#include <set>
#include <thread>

#include <nlohmann/json.hpp>

#include "arena/store/database.hpp"
#include "tests/support/served.hpp"

namespace congkak::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

json printed(const Arena& arena, std::vector<std::string> arguments) {
  arguments.insert(arguments.end(), {"--format", "json"});
  return json::parse(arena.ok(arguments));
}

json fetched(const Served& server, const std::string& target) {
  const Page page = server.get(target);
  EXPECT_EQ(page.status, 200) << target << ": " << page.body;
  return json::parse(page.body);
}

std::map<std::string, std::string> files_in(const fs::path& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files[fs::relative(entry, folder)] = contents(entry.path());
  }
  return files;
}

TEST(Serve, RoutesGiveWhatTheCommandLinePrints) {
  const Arena arena;
  arena.run(kSmallCup);
  const Served server(arena);
  EXPECT_THAT(server.process().out(), testing::StartsWith("http://127.0.0.1:"));
  EXPECT_EQ(fetched(server, "/api/tournaments"), printed(arena, {"tournaments"}));
  EXPECT_EQ(fetched(server, "/api/standings"), printed(arena, {"standings"}));
  EXPECT_EQ(fetched(server, "/api/tournament?name=cup")["pairings"],
            printed(arena, {"standings", "--cross"}));
  EXPECT_EQ(fetched(server, "/api/bot?name=greedy")["history"],
            printed(arena, {"history", "greedy"}));

  json games = printed(arena, {"games"});
  for (json& one : games) EXPECT_EQ(one.erase("machine"), 1);  // That is not for the public.
  EXPECT_EQ(fetched(server, "/api/games?limit=2&before=5"),
            (json{{"games", {games[3], games[2]}}, {"next", 3}}));
  EXPECT_EQ(fetched(server, "/api/games?limit=2&before=3")["next"], nullptr);
  json game = fetched(server, "/api/game?id=2");
  for (const char* added : {"start", "frames", "verdicts", "options", "decision", "judged_by"})
    EXPECT_EQ(game.erase(added), 1);
  EXPECT_EQ(game, printed(arena, {"show", "2"}));
}

TEST(Serve, TimeUseIsThatOfTheBotsOwnAnswers) {
  const Arena arena;
  arena.run(kSmallCup);
  const json time = fetched(Served(arena), "/api/bot?name=random")["time"];
  const json expected = printed(
      arena, {"sql", "SELECT count(*) n, max(ms) most FROM answers WHERE bot = 'random'"})[0];
  EXPECT_EQ(time["answers"], expected["n"]);
  EXPECT_NEAR(time["most_ms"], expected["most"], 0.002);
  int in_classes = 0;
  for (const auto& one : time["histogram"]) in_classes += one["answers"].get<int>();
  EXPECT_EQ(in_classes, expected["n"]);
}

TEST(Serve, FollowsRulingsAndADatabaseThatComesAndGoes) {
  const Arena arena;
  const Served server(arena);
  EXPECT_EQ(fetched(server, "/api/tournaments"), json::array());
  EXPECT_FALSE(exists(arena.folder() / "results"));
  const auto games_rated = [&] { return fetched(server, "/api/standings")[0]["games"]; };
  arena.run(kSmallCup);
  EXPECT_EQ(games_rated(), 6);
  arena.ok({"void", "1", "--note", "a power cut"});
  EXPECT_EQ(fetched(server, "/api/standings"), printed(arena, {"standings"}));
  EXPECT_LT(games_rated(), 6);
  arena.ok({"void", "1", "--undo", "--note", "there was none"});
  EXPECT_EQ(games_rated(), 6);
  fs::remove_all(arena.folder() / "results");
  EXPECT_EQ(server.get("/api/standings").status, 404);
}

TEST(Serve, LeavesTheResultsAsTheyWereWhileManyRead) {
  const Arena arena;
  arena.run(kSmallCup);
  const auto before = files_in(arena.folder() / "results");
  const Served server(arena);
  std::vector<std::future<void>> readers;
  for (const char* target : {"/api/standings", "/api/games", "/api/game?id=1", "/api/bots",
                             "/api/bot?name=greedy", "/api/standings"}) {
    readers.push_back(std::async(std::launch::async, [&server, target] {
      for (int i = 0; i < 5; ++i) fetched(server, target);
    }));
  }
  for (auto& reader : readers) reader.get();
  EXPECT_TRUE(files_in(arena.folder() / "results") == before);
}

TEST(Serve, AnswersOnlyToItsOwnNamesAndPages) {
  const Arena arena;
  const Served server(arena, {"--allow-host", "Arena.example", "--allow-host", "other.example"});
  for (const std::string host : {"localhost:1", "127.0.0.1", "[::1]:80", "arena.example:8080"}) {
    EXPECT_EQ(server.get("/", "Host: " + host + "\r\n").status, 200) << host;
  }
  for (const std::string host : {"evil.example", "localhost.evil.example", "127.0.0.1.example"}) {
    const Page page = server.get("/api/site", "Host: " + host + "\r\n");
    EXPECT_EQ(page.status, 403) << host;
    EXPECT_THAT(page.body, HasSubstr("--allow-host"));
  }
  for (const char* headers : {"", "Host: a b\r\n", "Host: localhost\r\nHost: localhost\r\n"})
    EXPECT_EQ(server.get("/", headers).status, 400) << headers;
  EXPECT_EQ(server.get("http://localhost/api/site", "Host: evil.example\r\n").status, 200);
  EXPECT_EQ(server.get("http://evil.example/api/site").status, 403);
  const auto play_from = [&](const std::string& origin) {
    return server.post("/api/play?bot=random", "Host: localhost:1\r\nOrigin: " + origin + "\r\n");
  };
  EXPECT_EQ(play_from("http://localhost:1").status, 200);
  EXPECT_EQ(play_from("https://other.example").status, 200);
  for (const char* origin : {"http://evil.example", "http://localhost:2", "null"}) {
    EXPECT_EQ(play_from(origin).status, 403) << origin;
  }
  EXPECT_THAT(server.get("/").head, HasSubstr("Content-Security-Policy: default-src 'none'"));
}

TEST(Serve, ExplainsBadRequests) {
  const Arena arena;
  arena.run(kSmallCup);
  const Served server(arena, {"--no-play"});
  for (const auto& [target, status, words] : std::vector<std::tuple<std::string, int, std::string>>{
           {"/api/game", 400, "needs the parameter id"},
           {"/api/game?id=one", 400, "whole number"},
           {"/api/game?id=99", 404, "no game 99"},
           {"/api/games?limit=201", 400, "from 1 to 200"},
           {"/api/games?result=win", 400, "needs a bot"},
           {"/api/games?reason=bored", 400, "timeout"},
           {"/api/games?tournamnet=cup", 400, "did you mean 'tournament'"},
           {"/api/games?bot=%27%20OR%201--%FF", 404, "no bot"},
           {"/api/tournament?name=cap", 404, "did you mean 'cup'"},
           {"/api/play?bot=random", 405, "POST"},
           {"/../cup.yaml", 404, "nothing at"},
           {"/results/arena.db", 404, "nothing at"}}) {
    const Page page = server.get(target);
    EXPECT_EQ(page.status, status) << target;
    EXPECT_THAT(page.body, HasSubstr(words));
    EXPECT_THAT(page.body, Not(HasSubstr(arena.folder().path())));
  }
  EXPECT_EQ(server.post("/api/games").status, 405);
  EXPECT_EQ(server.post("/api/play?bot=random").status, 403);
  EXPECT_EQ(fetched(server, "/api/site")["opponents"], json::array());
}

TEST(Serve, BoundsWhatARequestCanCost) {
  const Arena arena;
  const Served server(arena);
  const auto with_headers = [&](int count) {
    std::string headers = "Host: localhost\r\n";
    for (int i = 0; i < count; ++i) headers += "X-Filler: " + std::string(1000, 'x') + "\r\n";
    return server.get("/", headers).status;
  };
  EXPECT_EQ(with_headers(30), 200);
  EXPECT_THAT(with_headers(40), testing::AnyOf(0, 400));
  EXPECT_THAT(server.get("/?" + std::string(9000, 'x')).status, testing::AnyOf(0, 414));
  // It would wait for this body in vain, if it read bodies.
  EXPECT_EQ(server.post("/api/play?bot=random", "Host: localhost\r\nContent-Length: 999999999\r\n")
                .status,
            200);
  EXPECT_EQ(server.get("/", "Host: localhost\r\nRange: bytes=0-,0-,0-\r\n").body,
            server.get("/").body);
  EXPECT_THAT(server.get("/", "Host: localhost\r\nAccept-Encoding: br, gzip\r\n").head,
              HasSubstr("Content-Encoding: gzip"));
  const auto silent = server.connect();
  EXPECT_EQ(server.get("/").status, 200);
}

TEST(Serve, RefusesATakenPortAndAForeignFile) {
  const Arena arena;
  const Served server(arena);
  const Finished second = arena.congkak({"serve", "--port", std::to_string(server.port())});
  EXPECT_EQ(second.status, 1);
  EXPECT_THAT(second.err, HasSubstr("--port"));

  arena.folder().write("results/arena.db", std::string(2000, 'x'));
  EXPECT_EQ(arena.congkak({"serve", "--port", "0"}).status, 2);
  const Page page = server.get("/api/tournaments");
  EXPECT_EQ(page.status, 500);
  EXPECT_THAT(page.body, Not(HasSubstr("arena.db")));
  EXPECT_THAT(server.process().err(), HasSubstr("not a congkak database"));
}

TEST(Publishing, KeepsTheSeedEnvAndPathsPrivate) {
  const Arena arena;
  const std::string place = arena.folder().path();
  arena.run(kSmallCup + arena.scripted_entry("leaky",
                                             "'go:say=info id={id} file=" + place +
                                                 "/book.bin{n}' 'go2:shout=key hunter2-secret in " +
                                                 place + "/bot.py' go2:exit=1",
                                             "env: {KEY: hunter2-secret}"));
  arena.ok({"report", "site"});
  std::string published;
  for (const auto& [name, content] : files_in(arena.folder() / "site")) published += content;
  const Served server(arena);
  for (const char* target : {"site", "tournaments", "tournament?name=cup", "bots", "games",
                             "bot?name=leaky", "game?id=1", "game?id=18"}) {
    published += fetched(server, std::string("/api/") + target).dump();
  }
  for (const std::string& secret : {std::string("a-seed-that"), std::string("hunter2"), place,
                                    test_program("scripted-bot"), std::string("startup_ms:")}) {
    EXPECT_EQ(published.find(secret), std::string::npos) << secret;
  }
  const json faults = fetched(server, "/api/bot?name=leaky")["faults"];
  EXPECT_THAT(faults.at(0)["output"].get<std::string>(), HasSubstr("key [env] in …/bot.py"));
  EXPECT_EQ(fetched(server, "/api/bot?name=greedy")["faults"], json::array());
}

std::set<std::string> replays_in(const Arena& arena) {
  std::set<std::string> names;
  for (const auto& [name, content] : files_in(arena.folder() / "site/data")) {
    if (name.starts_with("game-")) names.insert(name);
  }
  return names;
}

TEST(Report, SaysWhatItLeftOutAndReplacesAnEarlierOne) {
  const Arena arena;
  arena.run(kSmallCup);
  arena.folder().write("site/CNAME", "mine");
  EXPECT_THAT(arena.congkak({"report", "site"}).err, Not(HasSubstr("Left out")));
  EXPECT_EQ(replays_in(arena).size(), 6);

  const Finished smaller = arena.congkak({"report", "site", "--replays", "2"});
  EXPECT_THAT(smaller.err, HasSubstr("Left out: 4 replays"));
  EXPECT_THAT(replays_in(arena), testing::ElementsAre("game-5.js", "game-6.js"));
  EXPECT_EQ(contents(arena.folder() / "site/CNAME"), "mine");
}

TEST(Report, OverwritesNothingThatIsNotItsOwn) {
  const Arena arena;
  EXPECT_EQ(arena.congkak({"report", "site"}).status, 2);
  EXPECT_FALSE(exists(arena.folder() / "site"));
  arena.run(kSmallCup);
  arena.folder().write("site/index.html", "mine");
  const Finished refused = arena.congkak({"report", "site"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("index.html is in the way"));
  EXPECT_THAT(files_in(arena.folder() / "site"),
              testing::ElementsAre(testing::Pair("index.html", "mine")));
  EXPECT_EQ(arena.congkak({"report", "cup.yaml"}).status, 2);
}

TEST(Publishing, ADamagedGameSpoilsNoOtherPage) {
  const Arena arena;
  arena.run(kSmallCup);
  arena::Database::open_to_write(arena.database())
      ->execute("UPDATE game_log SET moves = '9+9' WHERE game_id = 3");
  const Served server(arena);
  EXPECT_THAT(server.get("/api/game?id=3").body, HasSubstr("game 3 is damaged"));
  fetched(server, "/api/bot?name=greedy");
  EXPECT_THAT(arena.congkak({"report", "site"}).err, HasSubstr("1 damaged game"));
  EXPECT_EQ(replays_in(arena).size(), 5);
}

TEST(ServeMemory, DoesNotGrowWithTheVisitorsOfALongReplay) {
#ifdef CONGKAK_SANITIZED
  GTEST_SKIP() << "the sanitizer holds on to freed memory";
#endif
  const Arena arena;
  arena.ok({"match", "congkak-bot-random", "congkak-bot-random", "--rules",
            "holes=10,seeds=12,rounds=99", "--games", "2", "--seed", "1", "--name", "long"});
  const Served server(arena);
  std::vector<std::jthread> visitors;
  visitors.reserve(12);
  for (int visitor = 0; visitor < 12; ++visitor)
    visitors.emplace_back([&] { EXPECT_GT(server.get("/api/game?id=1").body.size(), 1'000'000U); });
  visitors.clear();
  const std::string status =
      run({"cat", "/proc/" + std::to_string(server.process().pid()) + "/status"}).out;
  EXPECT_LT(std::stol(status.substr(status.find("VmHWM:") + 6)), 250'000);
}

}  // namespace
}  // namespace congkak::test
