#pragma once

#include <map>
#include <string>
#include <vector>

#include "arena/reports/output/sheet.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {

/// A format's own Placings, as pages and tables show them. Empty if the ratings give the places.
struct PlacingsReport {
  std::vector<std::string> keys;  ///< The names of each bot's fields; `place` is first.
  std::map<std::string, Row> of_bot;
  Sheet sheet;          ///< The Swiss table, or the knockout's matches.
  std::string picture;  ///< The same for a terminal.
  Value rounds;         ///< `played` and `planned`, where the sheet holds whole rounds only.
};

PlacingsReport placings_report(const Database& database, const StoredTournament& tournament);

}  // namespace congkak::arena
