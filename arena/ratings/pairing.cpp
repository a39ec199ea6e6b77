#include "arena/ratings/pairing.hpp"

#include <utility>

namespace congkak::arena {

double Totals::margin() const {
  return played_out > 0 ? static_cast<double>(seed_lead) / static_cast<double>(played_out) : 0;
}

Totals& Totals::operator+=(const Totals& other) {
  wins += other.wins;
  draws += other.draws;
  losses += other.losses;
  undecided += other.undecided;
  faults += other.faults;
  played_out += other.played_out;
  seed_lead += other.seed_lead;
  points += other.points;
  possible += other.possible;
  return *this;
}

Totals Pairing::totals(Scoring scoring) const {
  Totals sum{wins, draws, losses, undecided, faults, played_out, seed_lead};
  if (scoring == Scoring::games) {
    sum.points = wins + draws / 2.0;
    sum.possible = static_cast<double>(sum.games());
  } else {
    sum.points = played.points() / 2;
    sum.possible = static_cast<double>(played.pair_count());
  }
  return sum;
}

void Pairing::add(const Pairing& more) {
  wins += more.wins;
  draws += more.draws;
  losses += more.losses;
  undecided += more.undecided;
  faults += more.faults;
  opponent_faults += more.opponent_faults;
  played_out += more.played_out;
  seed_lead += more.seed_lead;
  played.add(more.played);
  counted.add(more.counted);
}

Pairing Pairing::flipped() const {
  Pairing other = *this;
  std::swap(other.bot, other.opponent);
  std::swap(other.wins, other.losses);
  std::swap(other.faults, other.opponent_faults);
  other.seed_lead = -seed_lead;
  other.played = played.flipped();
  other.counted = counted.flipped();
  return other;
}

}  // namespace congkak::arena
