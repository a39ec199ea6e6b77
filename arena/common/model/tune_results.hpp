#pragma once

#include <cstdint>
#include <vector>

namespace congkak::arena {

/// All that a tune keeps of a pair of games.
struct TunePair {
  std::int64_t number = 0;  ///< From 0.
  int lead = 0;             ///< Wins less losses of the side that played θ + cΔ: -2 to 2.
  int faults = 0;           ///< How many of the two games ended in one.

  bool operator==(const TunePair&) const = default;
};

/// Where a tune stands after so many pairs. The lists have an item for each parameter.
struct TunePoint {
  std::int64_t pairs = 0;
  std::vector<double> values;
  /// The standard deviation of how far the value would have moved if it made no difference.
  std::vector<double> noise;
};

}  // namespace congkak::arena
