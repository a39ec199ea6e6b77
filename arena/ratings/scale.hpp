#pragma once

#include <optional>
#include <span>
#include <vector>

#include "arena/ratings/elo.hpp"
#include "arena/ratings/network.hpp"

namespace congkak::arena {

/// Fixes the scale: the mean rating of these bots is `elo`.
struct Pin {
  std::vector<int> bots;
  double elo = kMeanElo;
};

/// Games show only differences, so each group of bots that games connect is measured from an
/// origin: the mean of its pinned bots, or else of its ranked ones.
class Scale {
 public:
  /// The first `ranked` bots are ranked. The others are earlier versions.
  Scale(const Network& network, const std::optional<Pin>& pin, int ranked);

  /// It has no bots if the group consists of earlier versions alone.
  const Pin& origin_of(int bot) const { return origins_[group_[bot]]; }
  /// The bot's own weight in the mean of its origin.
  double share_of(int bot) const { return shares_[bot]; }
  /// For each bot, the mean of `values` over its origin.
  std::vector<double> means(std::span<const double> values) const;
  /// For each bot, how far its strength is above its origin's.
  std::vector<double> leads(std::span<const double> strengths) const;

 private:
  std::vector<int> group_;
  std::vector<Pin> origins_;  ///< By group.
  std::vector<double> shares_;
};

}  // namespace congkak::arena
