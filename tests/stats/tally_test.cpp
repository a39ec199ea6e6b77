#include "arena/ratings/tally.hpp"

#include <gmock/gmock.h>

#include "tests/stats/simulation.hpp"

namespace congkak::arena {
namespace {

using simulation::tally_of;
using testing::ElementsAre;

/// Games between bots 0 and 1, a letter each, as bot 0 saw them: Win, Draw, Loss, None, `f` for its
/// forfeit, `o` for the opponent's, and `-` for a game that is missing. All games differ.
std::vector<Outcome> series(std::string_view letters, std::uint64_t opening = 0) {
  std::vector<Outcome> games;
  for (int number = 0; number < std::ssize(letters); ++number) {
    const char letter = letters[number];
    if (letter == '-') continue;
    Outcome game{{0, 1, 0, number}, Result::draw, Reason::finished, {49, 49}, opening};
    game.fingerprint = 100 + number;
    if (letter == 'N' || letter == 'f' || letter == 'o') game.reason = Reason::crash;
    if (letter == 'N') game.result = Result::none;
    if (letter != 'N' && letter != 'D') {
      const Seat own = game.key.seat_of_first();
      const Seat winner = letter == 'W' || letter == 'o' ? own : opponent(own);
      game.result = win_for(winner);
      game.homes[winner] = 54;
      game.homes[opponent(winner)] = 44;
    }
    games.push_back(game);
  }
  return games;
}

/// The same games, but those with the same letter and seating are one game.
std::vector<Outcome> repeating(std::string_view letters, std::uint64_t opening = 0) {
  std::vector<Outcome> games = series(letters, opening);
  for (Outcome& game : games) game.fingerprint = std::hash<char>{}(letters[game.key.number]);
  return games;
}

Pairing pairing_of(const std::vector<Outcome>& games, Scoring scoring = Scoring::games) {
  return tally_of(2, games, scoring).pairing(0, 1);
}

TEST(Tally, TotalsAreKeptForBothBots) {
  std::vector<Outcome> games = series("WWWDLfoN");
  games[0].reason = Reason::majority;
  const Tally tally = tally_of(3, games);
  const Totals& own = tally.totals(0);
  EXPECT_THAT((std::vector{own.wins, own.draws, own.losses, own.undecided, own.faults}),
              ElementsAre(4, 1, 2, 1, 2));
  EXPECT_DOUBLE_EQ(own.score(), 4.5 / 7);
  EXPECT_DOUBLE_EQ(own.margin(), 10.0 / 4);
  const Totals& other = tally.totals(1);
  EXPECT_THAT((std::vector{other.wins, other.draws, other.losses, other.undecided, other.faults}),
              ElementsAre(2, 1, 4, 1, 2));
  EXPECT_DOUBLE_EQ(other.margin(), -10.0 / 4);
  EXPECT_EQ(tally.pairing(1, 0), tally.pairing(0, 1).flipped());
  EXPECT_EQ(tally.totals(2).score(), 0);
  EXPECT_EQ(tally.pairing(2, 0), (Pairing{.bot = 2, .opponent = 0}));
}

TEST(Tally, PairsAreSortedByTheirPoints) {
  EXPECT_THAT(pairing_of(series("LLLDDLWLDDLWWDWW")).counted.pairs, ElementsAre(1, 2, 3, 1, 1));
}

TEST(Tally, FromTheRealStartAGameCountsWithoutItsPartner) {
  EXPECT_EQ(pairing_of(series("WN-LWWD")).counted, (Evidence{{0, 0, 0, 0, 1}, {1, 1, 1}}));
}

TEST(Tally, AnIncompletePairIsLeftOutWithOpeningsOrSeeds) {
  const Evidence one_pair{{0, 0, 0, 0, 1}};
  EXPECT_EQ(pairing_of(series("WN-LWWD", 7)).counted, one_pair);
  EXPECT_EQ(pairing_of(series("WN-LWWD"), Scoring::seeds).counted, one_pair);
  EXPECT_EQ(pairing_of(series("WN-LWWD", 7)).wins, 3);
}

TEST(Tally, GamesOfDifferentRoundsOrTournamentsAreNoPair) {
  std::vector<Outcome> games = series("WW", 7);
  games[1].tournament = 2;
  EXPECT_EQ(pairing_of(games).counted, Evidence{});
  games[1].tournament = 0;
  games[1].key.round = 2;
  EXPECT_EQ(pairing_of(games).counted, Evidence{});
}

TEST(Tally, OnSeedsAPairGoesToWhoeverTookMore) {
  std::vector<Outcome> games = series("WLWLWL");
  games[0].homes = {90, 8};
  games[3].homes = {55, 43};
  const Tally tally = tally_of(2, games, Scoring::seeds);
  EXPECT_THAT(tally.pairing(0, 1).counted.pairs, ElementsAre(1, 0, 1, 0, 1));
  EXPECT_EQ(tally.totals(0).points, 1.5);
  EXPECT_EQ(tally.totals(0).possible, 3);
  EXPECT_EQ(tally.totals(0).games(), 6);
}

TEST(Tally, OnSeedsAForfeitLosesThePair) {
  std::vector<Outcome> games = series("WfLofo");
  games[0].homes = {98, 0};
  games[2].homes = {0, 98};
  games[4].homes = {70, 0};
  EXPECT_THAT(pairing_of({games[0], games[1]}, Scoring::seeds).counted.pairs[0], 1);
  EXPECT_THAT(pairing_of({games[2], games[3]}, Scoring::seeds).counted.pairs[4], 1);
  EXPECT_THAT(pairing_of({games[4], games[5]}, Scoring::seeds).counted.pairs[2], 1);
}

TEST(Repeats, TheSameGameCountsOnceButShowsInTheTotals) {
  for (const Scoring scoring : {Scoring::games, Scoring::seeds}) {
    const Pairing pairing = pairing_of(repeating("WLWLWLWL"), scoring);
    EXPECT_EQ(pairing.counted, (Evidence{{0, 0, 1, 0, 0}}));
    EXPECT_EQ(pairing.repeats(), 6);
    EXPECT_EQ(pairing.wins, 4);
  }
}

TEST(Repeats, ChanceRepeatsAllCount) { EXPECT_EQ(pairing_of(repeating("WLWLWLLW")).repeats(), 0); }

TEST(Repeats, ForfeitsAllCount) {
  EXPECT_THAT(pairing_of(repeating("ffffff")).counted.pairs, ElementsAre(3, 0, 0, 0, 0));
  std::vector<Outcome> games = series("WWWWff");
  for (Outcome& game : games) game.fingerprint = 1;
  EXPECT_EQ(pairing_of(games).repeats(), 0);
}

TEST(Repeats, EachSeatingIsJudgedAlone) {
  EXPECT_EQ(pairing_of(repeating("WLWDWL")).counted, (Evidence{{}, {2, 1, 1}}));
  EXPECT_EQ(pairing_of(repeating("WLWDWL"), Scoring::seeds).repeats(), 0);
}

TEST(Repeats, EachOpeningIsJudgedAlone) {
  std::vector<Outcome> games = repeating("WWLLWWDDWWLL");
  for (Outcome& game : games) game.opening = 1 + game.key.number / 2 % 2;
  EXPECT_THAT(pairing_of(games).counted.pairs, ElementsAre(2, 0, 1, 0, 1));
}

TEST(Repeats, OpeningsPastTheLimitAllCount) {
  PairingCounter counter({.bot = 0, .opponent = 1}, Scoring::games, 1);
  for (const std::uint64_t opening : {1, 2, 1, 2}) {
    const std::vector<Outcome> games = repeating("WW", opening);
    counter.add_pair(games[0], games[1]);
  }
  EXPECT_EQ(counter.pairing().counted.pair_count(), 3);
}

TEST(Repeats, TheOrderOfThePairsDoesNotMatter) {
  Random random(5);
  for (int trial = 0; trial < 500; ++trial) {
    std::string letters;
    const std::string_view alphabet = trial % 2 == 0 ? "WWWWWWWL" : "WWWWWDLNfo";
    for (int i = 0; i < 12; ++i)
      letters += alphabet[random.below(static_cast<int>(alphabet.size()))];
    std::vector<Outcome> games = repeating(letters);
    for (Outcome& game : games) game.opening = game.key.number / 2 % (1 + trial % 3);
    const Scoring scoring = trial % 5 == 0 ? Scoring::seeds : Scoring::games;
    PairingCounter backwards({.bot = 1, .opponent = 0}, scoring);
    for (int i = 11; i > 0; i -= 2) backwards.add_pair(games[i], games[i - 1]);
    ASSERT_EQ(backwards.pairing().flipped(), pairing_of(games, scoring)) << letters;
  }
}

TEST(Tally, APairingMayComeBackLater) {
  Tally tally(3, Scoring::games);
  for (const Outcome& game : series("WW")) tally.add(game);
  tally.add({{0, 2}, Result::north});
  EXPECT_THROW(tally.totals(0), std::logic_error);
  for (const Outcome& game : series("LD")) tally.add(game);
  tally.finish();
  EXPECT_THAT(tally.pairing(0, 1).counted.pairs, ElementsAre(0, 1, 0, 0, 1));
  EXPECT_EQ(tally.pairings().size(), 2);
  EXPECT_EQ(tally.totals(0).games(), 5);
}

}  // namespace
}  // namespace congkak::arena
