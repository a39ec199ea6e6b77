#include <algorithm>
#include <future>

#include <gmock/gmock.h>
#include <sqlite3.h>

#include "arena/reports/output/percent.hpp"
#include "arena/store/game_pages.hpp"
#include "arena/store/tournaments.hpp"
#include "arena/web/frames.hpp"
#include "arena/web/redaction.hpp"
#include "arena/web/site.hpp"
#include "engine/rules/random.hpp"
#include "tests/support/subprocess.hpp"

namespace congkak::arena {
namespace {

using testing::HasSubstr;

const std::vector<std::string> kBots{"a", "b", "c", "d"};

/// Two tournaments of four bots, with a new version of each bot in the second.
std::unique_ptr<Database> database_of(int games_each, bool varied) {
  auto database = Database::temporary();
  Transaction transaction(*database);
  Random random(1);
  for (const std::string name : {"spring", "autumn"}) {
    const auto id =
        store_tournament(*database, {{.name = name, .conditions = {.seed = "seed"}}}, {});
    std::vector<std::int64_t> versions;
    for (const auto& bot : kBots) {
      const BotVersion version = store_version(*database, {.name = bot, .hash = name});
      store_entry(*database, id, {.version = version});
      versions.push_back(version.id);
    }
    std::vector<GameRecord> games(static_cast<std::size_t>(games_each));
    for (int number = 0; GameRecord & game : games) {
      const int first = random.below(3);
      Outcome& outcome = game.outcome;
      outcome.key = {first, first + 1 + random.below(3 - first), 0, number++};
      outcome.result = varied ? static_cast<Result>(random.below(kResultCount)) : Result::south;
      outcome.reason = static_cast<Reason>(varied ? random.below(5) : 0);
      if (is_fault(outcome.reason)) game.faults.south = Fault{outcome.reason};
    }
    store_games(*database, id, versions, games);
  }
  transaction.commit();
  return database;
}

GameFilter random_filter(Random& random) {
  GameFilter filter;
  if (random.below(2) == 0) filter.tournament = random.below(2) == 0 ? "spring" : "autumn";
  if (random.below(3) == 0) filter.result = static_cast<Result>(random.below(kResultCount));
  if (random.below(3) == 0) filter.reason = static_cast<Reason>(random.below(6));
  filter.faults_only = random.below(4) == 0;
  if (random.below(3) == 0) return filter;
  const int bot = random.below(4);
  filter.bot = kBots[bot];
  if (random.below(2) == 0) filter.opponent = kBots[(bot + 1 + random.below(3)) % 4];
  filter.bot_won = random.below(4) == 0;
  filter.bot_lost = !filter.bot_won && random.below(3) == 0;
  return filter;
}

TEST(GamePages, TogetherHoldWhatTheCommandLineLists) {
  const auto database = database_of(200, true);
  Random random(2);
  for (int trial = 0; trial < 150; ++trial) {
    const GameFilter filter = random_filter(random);
    std::vector<std::int64_t> listed;
    for_each_game(*database, filter, [&](const GameSummary& game) { listed.push_back(game.id); });
    std::ranges::reverse(listed);
    std::vector<std::int64_t> paged;
    for (auto page = newest_games(*database, filter, 17); !page.empty();
         page = newest_games(*database, filter, 17, page.back())) {
      paged.insert(paged.end(), page.begin(), page.end());
    }
    ASSERT_EQ(paged, listed) << "trial " << trial;
  }
}

/// In tens of SQLite's own instructions, which no busy machine changes.
int work_for(const Database& database, const GameFilter& filter) {
  int work = 0;
  const auto count = [](void* counter) {
    ++*static_cast<int*>(counter);
    return 0;
  };
  sqlite3_progress_handler(database.handle(), 10, count, &work);
  newest_games(database, filter, 10);
  sqlite3_progress_handler(database.handle(), 0, nullptr, nullptr);
  return work;
}

TEST(GamePages, CostNoMoreAmongFiftyTimesTheGames) {
  const auto few = database_of(200, false);
  const auto many = database_of(10'000, false);
  Random random(3);
  for (int trial = 0; trial < 100; ++trial) {
    const GameFilter filter = random_filter(random);
    EXPECT_LE(work_for(*many, filter), 2 * work_for(*few, filter)) << "trial " << trial;
  }
}

TEST(GamePages, AReportTakesFromEveryPairingBeforeItTakesTwice) {
  const auto database = database_of(200, false);
  std::set<std::string> pairings;
  for (const auto id : spread_of_games(*database, 12)) {
    const GameSummary game = load_summary(*database, id);
    const auto [one, other] = std::minmax(game.bots.south, game.bots.north);
    pairings.insert(std::string(game.tournament).append(one).append(other));
  }
  EXPECT_EQ(pairings.size(), 12);
}

TEST(Percent, RoundsNoGameAway) {
  EXPECT_EQ(percent_text(3999.0 / 4000), "99.9%");
  EXPECT_EQ(percent_text(1.0 / 4000), "0.1%");
  EXPECT_EQ(percent_text(1), "100.0%");
  EXPECT_EQ(percent_text(0), "0.0%");
}

const Value::List& items(const Value& value) { return *value.as<Value::List>(); }
std::int64_t number(const Value& value) { return *value.as<std::int64_t>(); }

TEST(Frames, KeepEverySeedAndEndOnTheEnginesBoard) {
  Random random(4);
  for (const char* rules : {"standard", "langkawi,lap=yes,rounds=3", "holes=2,seeds=3,rounds=9",
                            "alternating,holes=10,end=side_empty"}) {
    const State start(parse_rules(rules));
    Game game{start};
    while (!game.state.over()) game.play(random.step(game.state));
    const Value::List all = frames_of(start, game.log);
    ASSERT_EQ(all.size(), game.log.size());
    State drawn = start;
    State played = start;
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (const Value& frame : items(all[i])) {
        for (const Value& change : items(items(frame)[1])) {
          drawn.cells.at(number(items(change)[0])) =
              static_cast<std::uint8_t>(number(items(change)[1]));
        }
        const auto& hands = items(items(frame)[2]);
        ASSERT_EQ(drawn.total_seeds() + number(hands[0]) + number(hands[1]), start.total_seeds());
      }
      if (!game.log[i].is_pass()) played.play(game.log[i]);
      ASSERT_EQ(drawn.cells, played.cells) << rules << ", step " << i + 1;
    }
  }
}

TEST(Redaction, CutsPathsAndLeavesOtherSlashes) {
  EXPECT_EQ(without_paths(R"(File "/home/a b/bot.py", line 3)"), R"(File "…/bot.py", line 3)");
  EXPECT_EQ(without_paths("at f (/srv/x/bot.js:3:1)\n/srv/y"), "at f (…/bot.js:3:1)\n…/y");
  EXPECT_EQ(without_paths("file:///srv/x/bot.mjs -cp /a/b.jar:/c/d.jar"),
            "file:…/bot.mjs -cp …/b.jar:…/d.jar");
  for (const char* text : {"", "/", "1 / 2 // 3", "7,7/0/7,7/0/both", "nodes/s in src/a/b.rs"}) {
    EXPECT_EQ(without_paths(text), text);
  }
}

/// Its only opponent notes all that it hears, and answers only while the file `go` exists.
class PlayRoute : public testing::Test {
 protected:
  PlayRoute() {
    bots.write_executable("congkak-bot-random", R"(#!/bin/sh
touch started-$$
while read -r word fields; do
  case $word in
    congkak) echo ready ;;
    go) echo "$fields" >>heard
        tries=0
        while [ ! -e go ] && [ $((tries += 1)) -le 3000 ]; do sleep 0.02; done
        echo "move ${fields%% *} hole=2" ;;
    quit) exit ;;
  esac
done
)");
  }

  HttpResponse play(std::map<std::string, std::string> query) {
    query.emplace("bot", "random");
    return site.router().answer({.method = "POST", .path = "/api/play", .query = std::move(query)});
  }
  auto started() const {
    return std::ranges::count_if(fs::directory_iterator(bots.path()), [](const auto& entry) {
      return entry.path().filename().string().starts_with("started-");
    });
  }

  test::TempFolder bots;
  Site site{{.database = bots / "none.db", .bots_folder = bots.path()}};
};

TEST_F(PlayRoute, NeitherBlindChoiceSeesTheOther) {
  bots.write("go", "");
  EXPECT_THAT(play({}).body, HasSubstr(R"("steps":[],"frames":[],"legal":[1,2,3,4,5,6,7])"));
  EXPECT_EQ(started(), 0);

  EXPECT_THAT(play({{"hole", "3"}}).body, HasSubstr(R"("moves":"3+2")"));
  const std::string heard = test::contents(bots / "heard");
  EXPECT_THAT(play({{"hole", "6"}}).body, HasSubstr(R"("moves":"6+2")"));
  EXPECT_EQ(test::contents(bots / "heard"), heard + heard);
  EXPECT_THAT(play({{"hole", "6"}, {"seat", "north"}}).body, HasSubstr(R"("moves":"2+6")"));
}

TEST_F(PlayRoute, RunsNothingButTheListAndPlaysNothingIllegal) {
  const std::string other = bots.write_executable("other", "#!/bin/sh\ntouch started-other\n");
  for (const auto& [query, words] :
       std::vector<std::pair<std::map<std::string, std::string>, std::string>>{
           {{{"bot", other}, {"hole", "1"}}, "the choices are random"},
           {{{"bot", "other"}, {"hole", "1"}}, "the choices are random"},
           {{{"bot", "greedy"}, {"hole", "1"}}, "the choices are random"},
           {{{"hole", "8"}}, "from 1 to 7"},
           {{{"rules", "alternating"}, {"moves", "s1"}, {"hole", "1"}}, "hole 1 is empty"},
           {{{"rules", "alternating"}, {"seat", "north"}, {"hole", "1"}}, "not your turn"},
           {{{"moves", "s1"}}, "moves: "},
           {{{"rules", "rounds=6"}}, "at most 5 rounds"}}) {
    const HttpResponse response = play(query);
    EXPECT_EQ(response.status, 400);
    EXPECT_THAT(response.body, HasSubstr(words));
  }
  EXPECT_EQ(started(), 0);
}

TEST_F(PlayRoute, OnlySoManyBotsThinkAtOnce) {
  std::array<std::future<HttpResponse>, HumanGames::kMostThinking> games;
  for (auto& game : games) {
    game = std::async(std::launch::async, [&] { return play({{"hole", "1"}}); });
  }
  EXPECT_TRUE(test::eventually([&] { return started() == HumanGames::kMostThinking; }));
  EXPECT_EQ(play({{"hole", "1"}}).status, 503);
  bots.write("go", "");
  for (auto& game : games) EXPECT_EQ(game.get().status, 200);
  EXPECT_EQ(play({{"hole", "1"}}).status, 200);
  EXPECT_TRUE(test::eventually([&] { return test::processes_marked(bots.path()).empty(); }));
}

}  // namespace
}  // namespace congkak::arena
