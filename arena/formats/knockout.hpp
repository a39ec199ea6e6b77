#pragma once

#include "arena/formats/schedule.hpp"

namespace congkak::arena {

/// What decided a knockout match.
enum class Settled : std::uint8_t {
  open,
  bye,
  points,
  extra_games,  ///< On points, after a tie.
  seeds,        ///< Still tied at the limit: to the bot that took more seeds.
  seeding,      ///< Tied on seeds too: to the bot that is listed first.
};

/// Bots are indexes into the names, so a bot's place in the seeding is its index plus one.
struct BracketMatch {
  /// Nothing while an earlier match is open. In a bye, `lower` stays empty.
  std::optional<int> upper;
  std::optional<int> lower;
  double upper_points = 0;
  double lower_points = 0;
  std::int64_t games = 0;  ///< Scheduled so far, extra ones included.
  std::optional<int> winner;
  Settled settled = Settled::open;
};

struct Bracket {
  /// From the first round to the final. Match m is between the winners of the matches 2m and
  /// 2m + 1 of the round before.
  std::vector<std::vector<BracketMatch>> rounds;
  std::optional<int> winner;
};

/// The whole bracket, filled in as far as the stored games go.
Bracket knockout_bracket(const Lineup& lineup, const StoredGames& stored);

}  // namespace congkak::arena
