#include "arena/ratings/opening_games.hpp"

#include <algorithm>

namespace congkak::arena {
namespace {

using Variety = OpeningGames::Variety;

void join(OpeningGames& games, Seat seat, Variety variety, std::uint64_t fingerprint) {
  if (variety == Variety::no_game) return;
  if (games.variety[seat] == Variety::no_game) games.fingerprint[seat] = fingerprint;
  const bool differs = games.fingerprint[seat] != fingerprint;
  games.variety[seat] = differs ? Variety::varied : std::max(games.variety[seat], variety);
}

}  // namespace

void add_unit(Evidence& evidence, Unit unit, int times) {
  if (unit.south != kAbsent && unit.north != kAbsent) {
    evidence.pairs[unit.south + unit.north] += times;
  } else if (const int halves = std::min(unit.south, unit.north); halves != kAbsent) {
    evidence.singles[halves] += times;
  }
}

void OpeningGames::note(Seat seat, const Outcome& game) {
  join(*this, seat, is_fault(game.reason) ? Variety::varied : Variety::one_game, game.fingerprint);
}

void OpeningGames::add(const OpeningGames& other) {
  for (const Seat seat : kSeats) join(*this, seat, other.variety[seat], other.fingerprint[seat]);
  for (int south = 0; south <= kAbsent; ++south) {
    for (int north = 0; north <= kAbsent; ++north) units[south][north] += other.units[south][north];
  }
}

Evidence OpeningGames::counted(Scoring scoring) const {
  Evidence all;
  PerSeat<std::array<std::int32_t, 4>> results;
  for (int south = 0; south <= kAbsent; ++south) {
    for (int north = 0; north <= kAbsent; ++north) {
      add_unit(all, {south, north}, units[south][north]);
      results.south[south] += units[south][north];
      results.north[north] += units[south][north];
    }
  }
  Unit only{kAbsent, kAbsent};
  bool repeated = false;
  for (const Seat seat : kSeats) {
    for (int halves = 0; halves < kAbsent && variety[seat] == Variety::one_game; ++halves) {
      if (results[seat][halves] > 0) only[seat] = halves;
      repeated = repeated || results[seat][halves] > 1;
    }
  }
  const bool varied = variety.south == Variety::varied || variety.north == Variety::varied;
  // A pair that is decided on seeds cannot be taken apart: it is new if either game is.
  if (!repeated || (varied && scoring == Scoring::seeds)) return all;

  Evidence once;
  add_unit(once, only, 1);
  for (const Seat seat : kSeats) {
    for (int halves = 0; halves < kAbsent && variety[seat] == Variety::varied; ++halves) {
      once.singles[halves] += results[seat][halves];
    }
  }
  return once;
}

}  // namespace congkak::arena
