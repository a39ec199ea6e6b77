#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "arena/ratings/series.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

/// A pairing of a tournament, by the ids that the table `game` has.
struct PairingId {
  std::int64_t tournament = 0;
  std::int64_t first = 0;
  std::int64_t second = 0;
};

/// The column `numbers` of the tables `series` and `opening_summary`. A Series comes back with
/// the bots 0 and 1.
std::string to_numbers(Series series);
std::string to_numbers(OpeningGames games);
Series series_from(const std::string& numbers);
OpeningGames opening_from(const std::string& numbers);

/// Looks up single summaries.
class SummaryFinder {
 public:
  explicit SummaryFinder(const Database& database);
  std::optional<Series> series(const PairingId& pairing, int round);
  OpeningGames opening(const PairingId& pairing, std::uint64_t opening);

 private:
  Query series_;
  Query opening_;
};

}  // namespace congkak::arena
