#include <list>
#include <set>

#include <gmock/gmock.h>

#include "arena/formats/knockout.hpp"
#include "arena/formats/swiss.hpp"
#include "arena/formats/swiss_pairing.hpp"
#include "tests/schedule/driver.hpp"

namespace congkak::arena::simulation {
namespace {

using testing::ElementsAre;
using testing::Pair;

TEST(Formats, GiveTheSameGamesWhateverTheTimingAndTheKills) {
  for (const std::string format : {"round-robin", "gauntlet", "swiss", "knockout"}) {
    for (const int bots : {2, 3, 8, 13}) {
      SCOPED_TRACE(format + " of " + std::to_string(bots));
      Driver calm = Driver::of({.name = format, .games = 4}, random_world(bots, 50, {}, bots));
      std::ranges::reverse(calm.names);
      Driver troubled = calm;
      troubled.workers = 7;
      const auto planned = calm.run()->planned();
      EXPECT_EQ(planned, calm.stored.size());
      for (int kills = 0; kills < 5; ++kills) troubled.run(5);
      troubled.run();
      EXPECT_EQ(troubled.keys(), calm.keys());
    }
  }
}

TEST(RoundRobin, EveryTwoBotsPlayTheirGames) {
  for (int bots = 0; bots <= 15; ++bots) {
    Driver driver = Driver::of({.games = 2}, ladder(bots));
    EXPECT_EQ(driver.run()->planned(), bots * (bots - 1));
    EXPECT_EQ(driver.stored.size(), bots * (bots - 1));
    const Tally tally = driver.tally();
    for (const Pairing& pairing : tally.pairings()) EXPECT_EQ(pairing.played.pair_count(), 1);
  }
}

TEST(RoundRobin, MoreBotsOrGamesKeepTheGamesPlayed) {
  Driver driver = Driver::of({.games = 2}, ladder(9));
  driver.names.pop_back();
  driver.run();
  driver.names.emplace_back("a newcomer");
  driver.format.games = 4;
  driver.run();
  EXPECT_EQ(driver.stored.size(), 9 * 8 / 2 * 4);
}

TEST(RoundRobin, ManyBotsNeedFewProcessStarts) {
  const auto schedule = make_schedule({{.games = 2}, ladder(200).names()});
  std::list<int> alive;
  int starts = 0;
  while (const auto key = schedule->next()) {
    for (const int bot : {key->first, key->second}) {
      starts += alive.remove(bot) == 0;
      alive.push_back(bot);
      if (alive.size() > 8) alive.pop_front();
    }
  }
  EXPECT_LT(starts, 200 * 199 / 2 / 5);
}

TEST(Gauntlet, TheFirstBotMeetsTheRest) {
  Driver driver = Driver::of({.name = "gauntlet"}, ladder(9));
  driver.run();
  const Tally tally = driver.tally();
  EXPECT_EQ(tally.pairings().size(), 8);
  EXPECT_EQ(tally.totals(0).games(), 8 * kDefaultGames);
}

Bracket bracket_after(Driver& driver, int most_games = 1'000'000) {
  driver.format.name = "knockout";
  driver.run(most_games);
  return knockout_bracket({driver.format, driver.names}, driver.stored_games());
}

std::vector<std::pair<int, int>> bots_of(const std::vector<BracketMatch>& round) {
  std::vector<std::pair<int, int>> all;
  all.reserve(round.size());
  for (const BracketMatch& match : round) {
    all.emplace_back(match.upper.value_or(-1), match.lower.value_or(-1));
  }
  return all;
}

TEST(Knockout, TheBestSeedsGetTheByesAndMeetLast) {
  Driver driver = Driver::of({.games = 4}, ladder(6));
  const Bracket bracket = bracket_after(driver);
  ASSERT_EQ(bracket.rounds.size(), 3);
  EXPECT_THAT(bots_of(bracket.rounds[0]),
              ElementsAre(Pair(0, -1), Pair(3, 4), Pair(1, -1), Pair(2, 5)));
  EXPECT_THAT(bots_of(bracket.rounds[1]), ElementsAre(Pair(0, 3), Pair(1, 2)));
  EXPECT_THAT(bots_of(bracket.rounds[2]), ElementsAre(Pair(0, 1)));
  EXPECT_EQ(bracket.rounds[0][0].settled, Settled::bye);
  EXPECT_EQ(bracket.rounds[2][0].settled, Settled::points);
  EXPECT_EQ(bracket.rounds[2][0].upper_points, 4);
  EXPECT_EQ(bracket.winner, 0);
  EXPECT_EQ(driver.run()->conclusion(), "bot1000 wins the knockout");
}

TEST(Knockout, AnUnfinishedBracketShowsWhatIsKnown) {
  Driver driver = Driver::of({.games = 4}, ladder(4));
  const Bracket bracket = bracket_after(driver, 6);
  EXPECT_THAT(bots_of(bracket.rounds[1]), ElementsAre(Pair(0, -1)));
  EXPECT_EQ(bracket.rounds[0][1].settled, Settled::open);
  EXPECT_EQ(bracket.rounds[0][1].upper_points, 2);
  EXPECT_FALSE(bracket.winner);
}

TEST(Knockout, ATieGoesToExtraGamesThenSeedsThenSeeding) {
  const auto final_with_game_5 = [](Result result, PerSeat<int> homes) {
    Driver driver = Driver::of({.games = 2, .settings = {{"extra_games", 6}}}, ladder(2));
    driver.play = [=](const GameKey& key) {
      return key.number == 5 ? Outcome{key, result, Reason::finished, homes}
                             : south_always_wins(key);
    };
    const BracketMatch match = bracket_after(driver).rounds[0][0];
    EXPECT_EQ(match.games, driver.stored.size());
    return std::tuple(match.settled, match.winner.value(), match.games);
  };
  EXPECT_EQ(final_with_game_5(Result::north, {48, 50}), std::tuple(Settled::extra_games, 0, 6));
  EXPECT_EQ(final_with_game_5(Result::south, {60, 38}), std::tuple(Settled::seeds, 1, 8));
  EXPECT_EQ(final_with_game_5(Result::south, {50, 48}), std::tuple(Settled::seeding, 0, 8));
}

TEST(Knockout, EndsEvenIfNoGameHasAResult) {
  Driver driver = Driver::of({.games = 2}, ladder(5));
  driver.play = [](const GameKey& key) { return Outcome{key, Result::none, Reason::startup}; };
  EXPECT_EQ(bracket_after(driver).winner, 0);
}

TEST(Swiss, PairsByPointsAndBreaksTiesByBuchholz) {
  Driver driver = Driver::of({.name = "swiss", .games = 2, .settings = {{"rounds", 2}}}, ladder(5));
  driver.run();
  // Round 1: 0-2, 1-3, bye 4. Round 2: 0-1, 4-2, bye 3.
  const SwissTable table = swiss_table({driver.format, driver.names}, driver.stored_games());
  std::vector<std::tuple<int, double, double, int>> rows;
  rows.reserve(table.rows.size());
  for (const SwissRow& row : table.rows)
    rows.emplace_back(row.bot, row.points, row.buchholz, row.byes);
  EXPECT_THAT(rows,
              ElementsAre(std::tuple(0, 2, 2, 0), std::tuple(1, 1, 3, 0), std::tuple(2, 1, 3, 0),
                          std::tuple(3, 1, 2, 1), std::tuple(4, 1, 2, 1)));
  EXPECT_EQ(table.rounds_played, 2);
}

TEST(Swiss, TheDefaultRoundsLeaveOneBotUnbeaten) {
  for (const int bots : {2, 3, 4, 7, 16, 33, 200}) {
    Driver driver = Driver::of({.name = "swiss", .games = 2}, ladder(bots));
    driver.run();
    const SwissTable table = swiss_table({driver.format, driver.names}, driver.stored_games());
    EXPECT_EQ(table.rows[0].bot, 0);
    EXPECT_GT(table.rows[0].points, table.rows[1].points) << bots;
  }
}

/// Plays rounds with random results, and returns how often each pair met.
std::map<std::pair<int, int>, int> meetings_in(int bots, int rounds, Random& random) {
  std::vector<double> points(bots + 1);
  std::vector<SwissPair> history;
  std::map<std::pair<int, int>, int> meetings;
  for (int round = 0; round < rounds; ++round) {
    std::set<int> seated;
    for (const auto [one, other] : pair_swiss_round(std::span(points).first(bots), history)) {
      history.push_back({one, other});
      seated.insert({one, other});
      ++meetings[{one, other}];
      points[other == bots || random.below(2) == 0 ? one : other] += 1;
    }
    EXPECT_EQ(seated.size(), bots + bots % 2);
  }
  return meetings;
}

TEST(Swiss, NoRematchOrSecondByeUntilAllHaveMet) {
  Random random(1);
  for (int bots = 2; bots <= 14; ++bots) {
    const int cycle = bots - 1 + bots % 2;
    for (int trial = 0; trial < 6; ++trial) {
      const int cycles = 1 + trial % 2;
      for (const auto& [pair, times] : meetings_in(bots, cycles * cycle, random)) {
        ASSERT_EQ(times, cycles) << bots << " bots";
      }
    }
  }
}

TEST(Swiss, ManyBotsHaveNoRematchInHalfARoundRobin) {
  Random random(2);
  for (const auto& [pair, times] : meetings_in(61, 31, random)) ASSERT_EQ(times, 1);
}

TEST(Swiss, AForcedRematchIsTheOnlyOneAndTheByeStaysFair) {
  // Left to meet: 0, 1 and 2 among themselves, and 3, 4 and the bye.
  std::vector<SwissPair> history;
  for (int round = 0; round < 3; ++round) {
    for (int bot = 0; bot < 3; ++bot) history.push_back({bot, 3 + (bot + round) % 3});
  }
  int rematches = 0;
  for (const auto [one, other] : pair_swiss_round(std::vector<double>(5), history)) {
    rematches += one < 3 && other >= 3;
    EXPECT_TRUE(other != 5 || one >= 3);
  }
  EXPECT_EQ(rematches, 1);
}

}  // namespace
}  // namespace congkak::arena::simulation
