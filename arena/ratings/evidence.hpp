#pragma once

#include <array>
#include <cstdint>

namespace congkak::arena {

/// One bot's results against another, as independent units. Both lists are indexed by half points.
struct Evidence {
  /// LL, LD, DD or WL, WD, WW. With `scoring: seeds` a pair is lost, drawn or won as a whole.
  std::array<std::int32_t, 5> pairs{};
  /// Losses, draws and wins that are in no pair.
  std::array<std::int32_t, 3> singles{};

  std::int64_t pair_count() const;
  std::int64_t units() const;
  std::int64_t games() const;
  double points() const;
  /// The sum over units of (points - expected points)², if `score` is expected of each game.
  double squared_residuals(double score) const;

  /// The same results as the opponent saw them.
  Evidence flipped() const;
  void add(const Evidence& other, int times = 1);

  bool operator==(const Evidence&) const = default;
};

}  // namespace congkak::arena
