#pragma once

#include <cstdint>
#include <functional>
#include <unordered_map>

#include "arena/common/model/outcome.hpp"
#include "arena/ratings/opening_games.hpp"
#include "arena/ratings/pairing.hpp"

namespace congkak::arena {

/// Whether a pairing's games still bring anything new.
struct Novelty {
  std::int64_t openings = 0;
  std::int64_t fruitless_pairs = 0;  ///< The latest, in a row, that added nothing that counts.

  bool is_exhausted(std::int64_t patience) const {
    return fruitless_pairs >= patience && fruitless_pairs >= openings;
  }
};

/// Keeps one Pairing up to date, and decides what counts: which pairs are dropped, who takes a
/// pair on seeds, and which games are repeats. The order of the pairs does not matter.
class PairingCounter {
 public:
  /// Gives the games from an opening that were counted before this counter was made.
  using OpeningLookup = std::function<OpeningGames(std::uint64_t opening)>;

  /// Each opening that is watched for repeats takes about 100 bytes. Games from any opening after
  /// the first `most_openings` all count.
  PairingCounter(const Pairing& so_far, Scoring scoring, std::size_t most_openings = SIZE_MAX);
  /// For a pairing whose games so far are not given again.
  void resume(const Novelty& novelty, OpeningLookup earlier);

  /// The two games of a pair, in either order.
  void add_pair(const Outcome& one, const Outcome& other);
  /// A game whose partner has not been played.
  void add_single(const Outcome& game) { count_single(game, 1); }
  /// Adds the partner of a game that was added as a single.
  void complete_pair(const Outcome& single, const Outcome& partner);

  const Pairing& pairing() const { return pairing_; }
  const Novelty& novelty() const { return novelty_; }
  const std::unordered_map<std::uint64_t, OpeningGames>& openings() const { return openings_; }

 private:
  Seat seat_in(const Outcome& game) const;
  void count_single(const Outcome& game, int times);
  void add_to_totals(const Outcome& game, int times);
  int half_points(const Outcome& game) const;
  int half_points_on_seeds(PerSeat<const Outcome*> games) const;
  bool stands_alone(const Outcome& game) const;
  void weigh(PerSeat<const Outcome*> games, int times);
  OpeningGames* watch(std::uint64_t opening);

  Pairing pairing_;
  Scoring scoring_;
  std::size_t most_openings_;
  OpeningLookup earlier_;
  std::unordered_map<std::uint64_t, OpeningGames> openings_;
  Novelty novelty_;
};

}  // namespace congkak::arena
