#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "arena/common/model/outcome.hpp"
#include "arena/ratings/pairing.hpp"
#include "arena/ratings/pairing_counter.hpp"

namespace congkak::arena {

/// Sums up a stream of games, in memory that grows with the pairings and not with the games.
class Tally {
 public:
  Tally(int bots, Scoring scoring);

  /// Keys index the bots from 0. The two games of a pair must be neighbours in the stream, and
  /// repeats are looked for within each unbroken run of a pairing's games.
  void add(const Outcome& game);
  /// Games that have been counted already.
  void add(const Pairing& sum);
  /// Call after the last add(). Until then, asking for results throws std::logic_error.
  void finish();

  int bots() const { return static_cast<int>(totals_.size()); }
  Scoring scoring() const { return scoring_; }
  const Totals& totals(int bot) const;
  /// As `bot` saw it; all zeros if the two never met.
  Pairing pairing(int bot, int opponent) const;
  /// Those that have a game, each once.
  const std::vector<Pairing>& pairings() const;

 private:
  std::int64_t place_of(int bot, int opponent) const;
  Pairing& pairing_for(int bot, int opponent);
  void close_pairing();
  void require_finished() const;

  Scoring scoring_;
  std::vector<Totals> totals_;
  std::vector<Pairing> pairings_;
  std::unordered_map<std::int64_t, std::size_t> index_;  ///< From place_of() into pairings_.

  std::optional<PairingCounter> counter_;  ///< Of the pairing whose games are coming in.
  std::int64_t counter_place_ = 0;
  std::optional<Outcome> waiting_;  ///< For its partner.
};

}  // namespace congkak::arena
