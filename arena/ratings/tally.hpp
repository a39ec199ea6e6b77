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

/// What counts of one pairing's games from one opening, as `bot` saw them.
struct OpeningResult {
  std::uint64_t opening = 0;
  int bot = 0;
  int opponent = 0;
  Evidence counted;
};

/// All the results from some of the openings. It shows how far results from one opening go
/// together.
struct OpeningSample {
  double share = 1;                    ///< The chance that an opening is in the sample.
  std::vector<OpeningResult> results;  ///< By opening.
};

/// Sums up a stream of games, in memory that grows with the pairings and not with the games.
class Tally {
 public:
  Tally(int bots, Scoring scoring);

  /// Keys index the bots from 0. The two games of a pair must be neighbours in the stream, and
  /// repeats are looked for within each unbroken run of a pairing's games.
  void add(const Outcome& game);
  /// Games that have been counted already.
  void add(const Pairing& sum);
  /// Call before adding games whose openings may have been played more than once, so that the
  /// errors can allow for it. The tally then keeps the results from this share of the openings.
  void sample_openings(double share);
  /// The sample has the openings whose hash is at most this, except the real start.
  std::uint64_t last_sampled_opening() const { return last_sampled_opening_; }
  /// For games that were added as a sum. Games that are added one by one are sampled by add().
  void add_to_sample(int bot, int opponent, std::uint64_t opening, const OpeningGames& games);
  /// Call after the last add(). Until then, asking for results throws std::logic_error.
  void finish();

  int bots() const { return static_cast<int>(totals_.size()); }
  Scoring scoring() const { return scoring_; }
  const Totals& totals(int bot) const;
  /// As `bot` saw it; all zeros if the two never met.
  Pairing pairing(int bot, int opponent) const;
  /// Those that have a game, each once.
  const std::vector<Pairing>& pairings() const;
  const OpeningSample& opening_sample() const { return sample_; }

 private:
  std::int64_t place_of(int bot, int opponent) const;
  Pairing& pairing_for(int bot, int opponent);
  void close_pairing();
  void require_finished() const;

  Scoring scoring_;
  std::vector<Totals> totals_;
  std::vector<Pairing> pairings_;
  std::unordered_map<std::int64_t, std::size_t> index_;  ///< From place_of() into pairings_.
  OpeningSample sample_;
  std::uint64_t last_sampled_opening_ = 0;

  std::optional<PairingCounter> counter_;  ///< Of the pairing whose games are coming in.
  std::int64_t counter_place_ = 0;
  std::optional<Outcome> waiting_;  ///< For its partner.
};

}  // namespace congkak::arena
