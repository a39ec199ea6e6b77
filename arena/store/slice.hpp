#pragma once

#include <cstdint>
#include <string>

namespace congkak::arena {

/// The part of a long list that a page shows. By default it is the whole list.
struct Slice {
  static constexpr std::int64_t kNoLimit = INT32_MAX;

  static constexpr std::int64_t kPage = 100;  ///< As many as the pages ask for.

  std::int64_t offset = 0;
  std::int64_t limit = kNoLimit;
  std::string search;  ///< Only names that hold this, whatever the case of their ASCII letters.

  /// Whether it has the item at this place among those that match, from 0.
  bool covers(std::int64_t place) const { return place >= offset && place - offset < limit; }
};

}  // namespace congkak::arena
