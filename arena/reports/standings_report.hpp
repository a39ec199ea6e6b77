#pragma once

#include <set>
#include <string>
#include <vector>

#include "arena/reports/output/sheet.hpp"
#include "arena/reports/placings.hpp"
#include "arena/tournament/standings/standings.hpp"

namespace congkak::arena {

/// Best first. A Swiss's or a knockout's own columns are added where `placings` has any.
Sheet standings_sheet(const Standings& standings, const PlacingsReport& placings = {});

/// Only these lines, whose `bot` indexes the entries of `standings`.
Sheet standings_sheet(const Standings& standings, const std::vector<RatingRow>& lines,
                      const PlacingsReport& placings);

/// A grid for people: each row's score against each column.
Sheet cross_table(const Standings& standings);
/// The cross-table for CSV and JSON: a row for each bot and opponent that have met.
Sheet pairings_sheet(const Standings& standings);
/// Only the rows of the bots with these names.
Sheet pairings_sheet(const Standings& standings, std::set<std::string> bots);

/// The parts of such a sheet.
std::vector<Column> pairing_columns();
Row pairing_row(const BotVersion& bot, const BotVersion& opponent, const Totals& totals);

/// What a reader of these ratings must know: repeats, groups that never met, and cycles.
/// `how_to_vary` says how the reader would ask for random openings.
std::vector<std::string> rating_warnings(const Standings& standings,
                                         std::string_view how_to_vary = "`openings: {random: 4}`");

}  // namespace congkak::arena
