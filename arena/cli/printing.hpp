#pragma once

#include "arena/reports/output/sheet.hpp"
#include "arena/tournament/standings/standings.hpp"

/// The reports that several commands end with.
namespace congkak::arena {

/// As a table, with the format's own placings and, for a few bots, the cross-table.
void print_standings(const Database& database, const StoredTournament& tournament,
                     OutputFormat format);
void print_match(const Database& database, const StoredTournament& tournament, OutputFormat format);

void print_rating_warnings(const Standings& standings);

/// On standard error. Where the games are not kept, a bot's last output is shown too.
void print_faults(const Database& database, const StoredTournament& tournament,
                  bool games_are_kept);

}  // namespace congkak::arena
