#include "arena/ratings/pairing_counter.hpp"

#include <algorithm>

namespace congkak::arena {

PairingCounter::PairingCounter(const Pairing& so_far, Scoring scoring, std::size_t most_openings)
    : pairing_(so_far), scoring_(scoring), most_openings_(most_openings) {}

void PairingCounter::add_pair(const Outcome& one, const Outcome& other) {
  ++fruitless_pairs_;
  if (one.result == Result::none || other.result == Result::none) {
    add_single(one);
    add_single(other);
    return;
  }
  add_to_totals(one);
  add_to_totals(other);
  PerSeat<const Outcome*> games{&other, &other};
  games[seat_in(one)] = &one;
  weigh(games);
}

void PairingCounter::add_single(const Outcome& game) {
  add_to_totals(game);
  if (!stands_alone(game)) return;
  PerSeat<const Outcome*> games;
  games[seat_in(game)] = &game;
  weigh(games);
}

bool PairingCounter::is_exhausted(std::int64_t patience) const {
  return fruitless_pairs_ >= std::max(patience, static_cast<std::int64_t>(openings_.size()));
}

Seat PairingCounter::seat_in(const Outcome& game) const {
  return game.key.bot_at(Seat::south) == pairing_.bot ? Seat::south : Seat::north;
}

int PairingCounter::half_points(const Outcome& game) const {
  if (game.result == Result::draw) return 1;
  return game.result == win_for(seat_in(game)) ? 2 : 0;
}

void PairingCounter::add_to_totals(const Outcome& game) {
  if (game.result == Result::none) {
    ++pairing_.undecided;
    pairing_.faults += is_fault(game.reason);
    pairing_.opponent_faults += is_fault(game.reason);
    return;
  }
  const int halves = half_points(game);
  pairing_.wins += halves == 2;
  pairing_.draws += halves == 1;
  pairing_.losses += halves == 0;
  if (is_fault(game.reason)) ++(halves == 0 ? pairing_.faults : pairing_.opponent_faults);
  if (game.reason == Reason::finished) {
    const Seat seat = seat_in(game);
    ++pairing_.played_out;
    pairing_.seed_lead += game.homes[seat] - game.homes[opponent(seat)];
  }
}

int PairingCounter::half_points_on_seeds(PerSeat<const Outcome*> games) const {
  int seed_lead = 0;
  int forfeit_lead = 0;
  bool forfeited = false;
  for (const Seat seat : kSeats) {
    const Outcome& game = *games[seat];
    seed_lead += game.homes[seat] - game.homes[opponent(seat)];
    if (is_fault(game.reason)) {
      forfeited = true;
      forfeit_lead += half_points(game) - 1;
    }
  }
  return 1 + std::clamp(forfeited ? forfeit_lead : seed_lead, -1, 1);
}

bool PairingCounter::stands_alone(const Outcome& game) const {
  return game.result != Result::none && game.opening == 0 && scoring_ == Scoring::games;
}

void PairingCounter::add_unit(Evidence& evidence, Unit unit, int times) {
  if (unit.south != kAbsent && unit.north != kAbsent) {
    evidence.pairs[unit.south + unit.north] += times;
  } else if (const int halves = std::min(unit.south, unit.north); halves != kAbsent) {
    evidence.singles[halves] += times;
  }
}

void PairingCounter::weigh(PerSeat<const Outcome*> games) {
  Unit unit{kAbsent, kAbsent};
  std::uint64_t opening = 0;
  for (const Seat seat : kSeats) {
    if (games[seat] == nullptr) continue;
    unit[seat] = half_points(*games[seat]);
    opening = games[seat]->opening;
  }
  if (scoring_ == Scoring::seeds) unit.south = unit.north = half_points_on_seeds(games);
  add_unit(pairing_.played, unit, 1);

  OpeningGames* const seen = watch(opening);
  if (seen == nullptr || seen->variety == PerSeat<Variety>{Variety::varied, Variety::varied}) {
    add_unit(pairing_.counted, unit, 1);
    fruitless_pairs_ = 0;
    return;
  }
  // One new game can make all the earlier ones count, so the opening's share is replaced.
  const bool is_new = seen->variety == PerSeat<Variety>{};
  const Evidence before = is_new ? Evidence{} : seen->counted(scoring_);
  ++seen->units[unit.south][unit.north];
  for (const Seat seat : kSeats) {
    if (games[seat] != nullptr) seen->note(seat, *games[seat]);
  }
  if (is_new) {
    add_unit(pairing_.counted, unit, 1);
    fruitless_pairs_ = 0;
  } else if (const Evidence after = seen->counted(scoring_); after != before) {
    pairing_.counted.add(before, -1);
    pairing_.counted.add(after);
    fruitless_pairs_ = 0;
  }
}

PairingCounter::OpeningGames* PairingCounter::watch(std::uint64_t opening) {
  if (openings_.size() < most_openings_) return &openings_[opening];
  const auto found = openings_.find(opening);
  return found == openings_.end() ? nullptr : &found->second;
}

void PairingCounter::OpeningGames::note(Seat seat, const Outcome& game) {
  const bool differs = variety[seat] != Variety::no_game && fingerprint[seat] != game.fingerprint;
  if (differs || is_fault(game.reason)) {
    variety[seat] = Variety::varied;
  } else if (variety[seat] == Variety::no_game) {
    variety[seat] = Variety::one_game;
    fingerprint[seat] = game.fingerprint;
  }
}

Evidence PairingCounter::OpeningGames::counted(Scoring scoring) const {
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
