#pragma once

#include <string>
#include <vector>

#include "arena/formats/format.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {

struct Place {
  BotVersion version;
  int place = 0;  ///< From 1. Equals share one.
};

/// The places that the tournament's format itself gives to its ActiveEntries, as a Swiss or a
/// knockout does. Nothing for a format whose places follow the ratings.
std::optional<Placings> placings_of(const Database& database, const StoredTournament& tournament);

/// The rated bots, best first, by placings_of() or else by rating. Equals are in the order of
/// seeding. A contest's references are left out. Bots that are still in a knockout share the first
/// place.
std::vector<Place> places_of(const Database& database, const StoredTournament& tournament);

}  // namespace congkak::arena
