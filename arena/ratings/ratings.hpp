#pragma once

#include <optional>
#include <span>
#include <vector>

#include "arena/ratings/elo.hpp"
#include "arena/ratings/tally.hpp"

namespace congkak::arena {

/// A bot whose rating is fixed.
struct Pin {
  int bot = 0;
  double elo = kMeanElo;
};

struct Rating {
  double elo = kMeanElo;
  /// Half the 95% interval: against the mean of its group, or against the pinned bot, whose own is
  /// 0. Nothing for a bot without a game that counts.
  std::optional<double> error;
  /// The likelihood, from 0 to 1, that it is stronger than the next in rank, if they are
  /// comparable.
  std::optional<double> los;
};

/// Whether two bots share a rank: their ratings are equal, or neither has one.
bool are_level(const Rating& one, const Rating& other);

struct Ratings {
  std::vector<Rating> of_bot;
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

/// Maximum-likelihood Elo, as docs/statistics.md describes it.
Ratings rate(const Tally& tally, std::optional<Pin> pin = std::nullopt,
             Matchmaking matchmaking = Matchmaking::fixed);
Ratings rate(int bots, std::span<const Pairing> pairings, std::optional<Pin> pin = std::nullopt,
             Matchmaking matchmaking = Matchmaking::fixed);

}  // namespace congkak::arena
