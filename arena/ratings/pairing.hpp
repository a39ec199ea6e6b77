#pragma once

#include <cstdint>

#include "arena/common/model/tournament_spec.hpp"
#include "arena/ratings/evidence.hpp"

namespace congkak::arena {

/// A bot's record, against one opponent or all. Repeated games all count here.
struct Totals {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;
  std::int64_t undecided = 0;   ///< Games with the result `none`; not part of games().
  std::int64_t faults = 0;      ///< Its own, also where both bots faulted.
  std::int64_t played_out = 0;  ///< Games that were neither forfeited nor adjudicated.
  std::int64_t seed_lead = 0;   ///< Summed over the games that were played out.
  double points = 0;            ///< One for each game won; with `scoring: seeds`, for each pair.
  double possible = 0;          ///< The points that were at stake.

  std::int64_t games() const { return wins + draws + losses; }
  /// The share of points, and the mean lead in seeds. Each is 0 without a game to show it.
  double score() const { return possible > 0 ? points / possible : 0; }
  double margin() const;

  Totals& operator+=(const Totals& other);
};

/// All that two bots did against each other, as `bot` saw it. There can be half a million.
struct Pairing {
  int bot = 0;
  int opponent = 0;
  std::int32_t wins = 0;
  std::int32_t draws = 0;
  std::int32_t losses = 0;
  std::int32_t undecided = 0;
  std::int32_t faults = 0;
  std::int32_t opponent_faults = 0;
  std::int32_t played_out = 0;
  std::int64_t seed_lead = 0;
  Evidence played;   ///< Leaves out the pairs that are dropped or wait for their second game.
  Evidence counted;  ///< Leaves out repeats as well: what ratings and tests use.

  /// The games left out of `counted` for being the same game again.
  std::int64_t repeats() const { return played.games() - counted.games(); }
  std::int64_t games_played() const { return std::int64_t{wins} + draws + losses + undecided; }
  Totals totals(Scoring scoring) const;
  /// `more` is seen by the same bot.
  void add(const Pairing& more);
  Pairing flipped() const;

  bool operator==(const Pairing&) const = default;
};

}  // namespace congkak::arena
