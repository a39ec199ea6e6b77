#include "arena/ratings/tally.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace congkak::arena {
namespace {

bool are_partners(const Outcome& one, const Outcome& other) {
  return (one.key.number ^ other.key.number) == 1 && one.key.round == other.key.round &&
         one.key.first == other.key.first && one.tournament == other.tournament;
}

}  // namespace

Tally::Tally(int bots, Scoring scoring) : scoring_(scoring), totals_(bots) {}

void Tally::add(const Outcome& game) {
  const std::int64_t place = place_of(game.key.first, game.key.second);
  if (!counter_ || place != counter_place_) {
    close_pairing();
    counter_.emplace(pairing_for(game.key.first, game.key.second), scoring_);
    counter_place_ = place;
  }
  if (waiting_ && are_partners(*waiting_, game)) {
    counter_->add_pair(*waiting_, game);
    waiting_.reset();
    return;
  }
  if (waiting_) counter_->add_single(*waiting_);
  waiting_ = game;
}

void Tally::add(const Pairing& sum) {
  close_pairing();
  Pairing& pairing = pairing_for(sum.bot, sum.opponent);
  pairing.add(pairing.bot == sum.bot ? sum : sum.flipped());
}

void Tally::sample_openings(double share) {
  // The hashes of openings are spread evenly over 63 bits.
  last_sampled_opening_ = static_cast<std::uint64_t>(std::ldexp(share, 63)) - 1;
  sample_.share = share;
}

void Tally::add_to_sample(int bot, int opponent, std::uint64_t opening, const OpeningGames& games) {
  if (opening == 0 || opening > last_sampled_opening_) return;
  sample_.results.push_back({opening, bot, opponent, games.counted(scoring_)});
}

void Tally::finish() {
  close_pairing();
  std::ranges::sort(sample_.results, {}, &OpeningResult::opening);
  std::ranges::fill(totals_, Totals{});
  for (const Pairing& pairing : pairings_) {
    totals_.at(pairing.bot) += pairing.totals(scoring_);
    totals_.at(pairing.opponent) += pairing.flipped().totals(scoring_);
  }
}

const Totals& Tally::totals(int bot) const {
  require_finished();
  return totals_.at(bot);
}

Pairing Tally::pairing(int bot, int opponent) const {
  require_finished();
  const auto entry = index_.find(place_of(bot, opponent));
  if (entry == index_.end()) return {.bot = bot, .opponent = opponent};
  const Pairing& found = pairings_[entry->second];
  return found.bot == bot ? found : found.flipped();
}

const std::vector<Pairing>& Tally::pairings() const {
  require_finished();
  return pairings_;
}

std::int64_t Tally::place_of(int bot, int opponent) const {
  return std::int64_t{std::min(bot, opponent)} * bots() + std::max(bot, opponent);
}

Pairing& Tally::pairing_for(int bot, int opponent) {
  const auto [entry, is_new] = index_.try_emplace(place_of(bot, opponent), pairings_.size());
  if (is_new) pairings_.push_back({.bot = bot, .opponent = opponent});
  return pairings_[entry->second];
}

void Tally::close_pairing() {
  if (!counter_) return;
  if (waiting_) counter_->add_single(*waiting_);
  const Pairing& pairing = pairings_[index_.at(counter_place_)] = counter_->pairing();
  for (const auto& [opening, games] : counter_->openings())
    add_to_sample(pairing.bot, pairing.opponent, opening, games);
  waiting_.reset();
  counter_.reset();
}

void Tally::require_finished() const {
  if (counter_) throw std::logic_error("a tally was read before finish()");
}

}  // namespace congkak::arena
