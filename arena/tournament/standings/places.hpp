#pragma once

#include <string>
#include <vector>

#include "arena/store/tournaments.hpp"

namespace congkak::arena {

struct Place {
  BotVersion version;
  int place = 0;  ///< From 1. Equals share one.
};

/// The order in which a tournament puts its rated bots, best first: by the Swiss table, by the
/// round of a knockout that each reached, or else by rating. Equals are in the order of seeding. A
/// gauntlet's `hosts` are left out.
std::vector<Place> places_of(const Database& database, const StoredTournament& tournament);

}  // namespace congkak::arena
