#pragma once

#include <optional>
#include <span>
#include <vector>

#include "arena/ratings/elo.hpp"
#include "arena/ratings/scale.hpp"
#include "arena/ratings/tally.hpp"

namespace congkak::arena {

struct Rating {
  double elo = kMeanElo;
  /// Half the 95% interval: against the mean of the pinned bots, or else of its group. Nothing
  /// for a bot without a game that counts.
  std::optional<double> error;
  /// The likelihood, from 0 to 1, that it is stronger than the next in rank, if they are
  /// comparable.
  std::optional<double> los;
};

/// Whether two bots share a rank: their ratings are equal, or neither has one.
bool are_level(const Rating& one, const Rating& other);

/// Of a version that no longer plays, on the scale of those that do.
struct EarlierRating {
  std::optional<double> elo;    ///< Nothing if no games connect it to that scale.
  std::optional<double> error;  ///< Exact errors are only for the first hundred.
};

struct Ratings {
  std::vector<Rating> of_bot;
  std::vector<EarlierRating> earlier;
  /// The bots, best first. Those without a game that counts come last; ties keep their order.
  std::vector<int> ranking;
  /// The bots that games connect, best first, without the unrated. If there are several groups,
  /// each has the mean 1500, and ratings from different ones cannot be compared.
  std::vector<std::vector<int>> groups;
  /// In each, every bot beats the next significantly, and the last beats the first.
  std::vector<std::vector<int>> cycles;
  /// The pairings in which repeats() were left out.
  std::vector<Pairing> repeated;
};

/// Whether earlier results had a say in who met whom. That widens the errors; it moves no rating.
enum class Matchmaking : std::uint8_t { fixed, by_results };

/// How the errors are computed. Exact ones take the cube of the bots, so a large field gets
/// sampled ones, which are within a few percent. The ratings are the same either way.
enum class Errors : std::uint8_t { by_size, exact, sampled };

/// Maximum-likelihood Elo, as docs/statistics.md describes it. The last `earlier` bots of the tally
/// are versions that no longer play: their games count, but they get no rank.
Ratings rate(const Tally& tally, const std::optional<Pin>& pin = std::nullopt,
             Matchmaking matchmaking = Matchmaking::fixed, int earlier = 0,
             Errors errors = Errors::by_size);
Ratings rate(int bots, std::span<const Pairing> pairings,
             const std::optional<Pin>& pin = std::nullopt,
             Matchmaking matchmaking = Matchmaking::fixed);

/// One bot's results against an opponent whose rating is known.
struct KnownOpponent {
  Evidence counted;
  double elo = kMeanElo;
  double error = 0;
};

/// About what rate() would give one bot, if no other rating moved. It takes no longer in a large
/// field.
Rating rate_against(std::span<const KnownOpponent> opponents);

/// The factor, 1 or more, by which shared openings widen the error of a match of two bots.
double widening_by_openings(const Tally& match);

}  // namespace congkak::arena
