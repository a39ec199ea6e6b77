#include "arena/ratings/pairing_counter.hpp"

#include <algorithm>

namespace congkak::arena {

PairingCounter::PairingCounter(const Pairing& so_far, Scoring scoring, std::size_t most_openings)
    : pairing_(so_far), scoring_(scoring), most_openings_(most_openings) {}

void PairingCounter::resume(const Novelty& novelty, OpeningLookup earlier) {
  novelty_ = novelty;
  earlier_ = std::move(earlier);
}

void PairingCounter::add_pair(const Outcome& one, const Outcome& other) {
  ++novelty_.fruitless_pairs;
  if (one.result == Result::none || other.result == Result::none) {
    add_single(one);
    add_single(other);
    return;
  }
  add_to_totals(one, 1);
  add_to_totals(other, 1);
  PerSeat<const Outcome*> games{&other, &other};
  games[seat_in(one)] = &one;
  weigh(games, 1);
}

void PairingCounter::complete_pair(const Outcome& single, const Outcome& partner) {
  count_single(single, -1);
  add_pair(single, partner);
}

void PairingCounter::count_single(const Outcome& game, int times) {
  add_to_totals(game, times);
  if (!stands_alone(game)) return;
  PerSeat<const Outcome*> games;
  games[seat_in(game)] = &game;
  weigh(games, times);
}

Seat PairingCounter::seat_in(const Outcome& game) const {
  return game.key.bot_at(Seat::south) == pairing_.bot ? Seat::south : Seat::north;
}

int PairingCounter::half_points(const Outcome& game) const {
  if (game.result == Result::draw) return 1;
  return game.result == win_for(seat_in(game)) ? 2 : 0;
}

void PairingCounter::add_to_totals(const Outcome& game, int times) {
  const int faults = is_fault(game.reason) ? times : 0;
  if (game.result == Result::none) {
    pairing_.undecided += times;
    pairing_.faults += faults;
    pairing_.opponent_faults += faults;
    return;
  }
  const int halves = half_points(game);
  (halves == 2 ? pairing_.wins : halves == 1 ? pairing_.draws : pairing_.losses) += times;
  (halves == 0 ? pairing_.faults : pairing_.opponent_faults) += faults;
  if (game.reason == Reason::finished) {
    const Seat seat = seat_in(game);
    pairing_.played_out += times;
    pairing_.seed_lead += std::int64_t{times} * (game.homes[seat] - game.homes[opponent(seat)]);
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

void PairingCounter::weigh(PerSeat<const Outcome*> games, int times) {
  Unit unit{kAbsent, kAbsent};
  std::uint64_t opening = 0;
  for (const Seat seat : kSeats) {
    if (games[seat] == nullptr) continue;
    unit[seat] = half_points(*games[seat]);
    opening = games[seat]->opening;
  }
  if (scoring_ == Scoring::seeds) unit.south = unit.north = half_points_on_seeds(games);
  add_unit(pairing_.played, unit, times);

  OpeningGames* const seen = watch(opening);
  if (seen == nullptr || seen->is_varied()) {
    if (seen != nullptr) seen->units[unit.south][unit.north] += times;
    add_unit(pairing_.counted, unit, times);
    novelty_.fruitless_pairs = 0;
    return;
  }
  // One new game can make all the earlier ones count, so the opening's share is replaced.
  const bool is_new = seen->is_new();
  const Evidence before = is_new ? Evidence{} : seen->counted(scoring_);
  seen->units[unit.south][unit.north] += times;
  for (const Seat seat : kSeats) {
    if (games[seat] != nullptr) seen->note(seat, *games[seat]);
  }
  if (is_new) {
    ++novelty_.openings;
    add_unit(pairing_.counted, unit, times);
    novelty_.fruitless_pairs = 0;
  } else if (const Evidence after = seen->counted(scoring_); after != before) {
    pairing_.counted.add(before, -1);
    pairing_.counted.add(after);
    novelty_.fruitless_pairs = 0;
  }
}

OpeningGames* PairingCounter::watch(std::uint64_t opening) {
  if (const auto found = openings_.find(opening); found != openings_.end()) return &found->second;
  if (openings_.size() >= most_openings_) return nullptr;
  return &openings_.emplace(opening, earlier_ ? earlier_(opening) : OpeningGames{}).first->second;
}

}  // namespace congkak::arena
