#pragma once

#include <map>
#include <string>
#include <vector>

#include "arena/reports/output/sheet.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {

/// The order in which a Swiss or a knockout itself puts the bots. Empty for other formats.
struct Placings {
  std::vector<std::string> keys;  ///< Of the fields that each bot has; the first is `place`.
  std::map<std::string, Row> of_bot;
  Sheet sheet;            ///< The Swiss table, or the knockout's matches.
  std::string picture;    ///< The bracket, or the Swiss table, for a terminal.
  int rounds_played = 0;  ///< Of a Swiss, as is `rounds`.
  int rounds = 0;
};

Placings placings_of(const Database& database, const StoredTournament& tournament);

}  // namespace congkak::arena
