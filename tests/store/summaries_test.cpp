#include "arena/store/summaries.hpp"

#include <algorithm>

#include <gmock/gmock.h>

#include "arena/store/rulings.hpp"
#include "arena/store/soundness.hpp"
#include "arena/store/tallies.hpp"
#include "engine/rules/random.hpp"
#include "tests/store/filling.hpp"

namespace congkak::arena {

namespace {

constexpr int kBots = 3;

/// Few openings and few different games, so that there are repeats; some are missing, in any order.
std::vector<Outcome> jumbled_games(Random& random, int openings, int varieties) {
  std::vector<Outcome> games;
  for (const auto& [first, second] : {std::pair{0, 1}, {0, 2}, {1, 2}}) {
    for (int number = 0; number < 24; ++number) {
      if (random.below(8) == 0) continue;
      Outcome game{.key = {first, second, number / 12, number % 12}};
      game.opening = openings == 0 ? 0U : static_cast<unsigned>(1 + number / 2 % openings);
      const int steps = 7 * static_cast<int>(game.opening) + 3 * (number % 2) +
                        (random.below(4) == 0 ? random.below(varieties) : 0);
      game.fingerprint = static_cast<unsigned>(steps + 1);
      game.homes = {steps % 5, 2};
      game.result = steps % 5 == 2 ? Result::draw : steps % 5 > 2 ? Result::south : Result::north;
      if (random.below(15) == 0) {
        game.reason = Reason::crash;
        game.result = std::array{Result::south, Result::north, Result::none}[random.below(3)];
      }
      games.push_back(game);
    }
  }
  for (int i = 1; i < std::ssize(games); ++i) std::swap(games[i], games[random.below(i + 1)]);
  return games;
}

OutcomeSource source_of(const MadeUp& tournament) {
  OutcomeSource source{tournament.id};
  for (int bot = 0; bot < kBots; ++bot) source.entries[tournament.versions[bot]] = bot;
  return source;
}

void expect_as_scanned(const Database& database, const std::vector<OutcomeSource>& sources,
                       Scoring scoring) {
  const Tally summed = load_tally(database, sources, kBots, scoring);
  const Tally scanned = scan_tally(database, sources, kBots, scoring);
  for (int bot = 0; bot < kBots; ++bot)
    EXPECT_EQ(summed.pairing(bot, (bot + 1) % kBots), scanned.pairing(bot, (bot + 1) % kBots));
}

TEST(Summaries, GiveWhatAScanOfAllGamesGivesAloneAndPooled) {
  for (unsigned seed = 0; seed < 60 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Scoring scoring = seed % 2 == 0 ? Scoring::games : Scoring::seeds;
    const auto database = Database::temporary();
    std::vector<OutcomeSource> all;
    for (const char* name : {"spring", "summer", "autumn"}) {
      const MadeUp tournament(
          *database, {{.name = name, .conditions = {.scoring = scoring, .seed = "s"}}}, kBots);
      all.push_back(source_of(tournament));
      const std::vector<Outcome> games =
          jumbled_games(random, random.below(5), 1 + random.below(2));
      for (std::span<const Outcome> rest = games; !rest.empty();) {
        const std::size_t some = std::min<std::size_t>(rest.size(), 1 + random.below(20));
        tournament.store(rest.first(some));
        rest = rest.subspan(some);
      }
      if (seed % 3 == 0) {
        const std::vector last{database->number("SELECT max(id) FROM game").value()};
        void_games(*database, last, "");
        ASSERT_FALSE(is_summed(*database, tournament.id));
        refresh_summaries(*database, tournament.id);
      }
      ASSERT_TRUE(is_summed(*database, tournament.id));
      EXPECT_TRUE(summaries_are_sound(*database, load_tournament(*database, tournament.id)));
      expect_as_scanned(*database, {all.back()}, scoring);
      expect_as_scanned(*database, all, scoring);
    }
  }
}

TEST(Summaries, AreFoundOutWhenTheyAreWrong) {
  for (const char* damage :
       {"UPDATE series SET numbers = '9' || numbers", "DELETE FROM series WHERE round = 1",
        "DELETE FROM opening_summary", "UPDATE fault_count SET faults = faults + 1",
        "UPDATE game_count SET games = 1, summed = 1"}) {
    Random random(1);
    const auto database = Database::temporary();
    const MadeUp tournament(*database, {{.name = "cup", .conditions = {.seed = "s"}}}, kBots);
    tournament.store(jumbled_games(random, 3, 2));
    database->execute(damage);
    EXPECT_FALSE(summaries_are_sound(*database, load_tournament(*database, tournament.id)))
        << damage;
  }
}

}  // namespace

}  // namespace congkak::arena
