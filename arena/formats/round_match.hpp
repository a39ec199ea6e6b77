#pragma once

#include <cstdint>

#include "arena/formats/games.hpp"
#include "arena/ratings/pairing_counter.hpp"

namespace congkak::arena {

/// The games between two bots in one round of a Swiss or a knockout.
class RoundMatch {
 public:
  RoundMatch(const std::vector<std::string>& names, int bot, int opponent, int round,
             Scoring scoring);

  /// Puts more of its games in `queue`; an even number.
  void add_games(std::int64_t games, PendingGames& queue);
  void record(const Outcome& outcome);
  /// If the stored `series` holds all of this match's games, counts them at once, removes them from
  /// `queue`, and returns true.
  bool skip(const Series& series, PendingGames& queue);

  std::int64_t games() const { return next_.number; }
  bool is_complete() const { return recorded_ == games(); }
  /// The points of `bot`, and of `opponent`. A win is worth one: of a game, or with `scoring:
  /// seeds` of a pair.
  double points() const;
  double opponent_points() const;
  std::int64_t seed_lead() const { return counter_.pairing().seed_lead; }

 private:
  double points_of(const Evidence& evidence) const;

  GameKey next_;
  Scoring scoring_;
  std::int64_t recorded_ = 0;
  PairJoiner joiner_;
  PairingCounter counter_;
};

}  // namespace congkak::arena
