#pragma once

#include <cstdint>

#include "arena/ratings/pairing_counter.hpp"

namespace congkak::arena {

/// What the stored games of one pairing in one round add up to, as the first bot saw them.
struct Series {
  Pairing pairing;
  Novelty novelty;
  std::int64_t first_missing = 0;  ///< A game's number, as is `end`.
  std::int64_t end = 0;            ///< After the highest that is stored.

  /// Whether it is exactly the games with a number below `games`.
  bool is_whole(std::int64_t games) const { return first_missing == games && end == games; }
};

}  // namespace congkak::arena
