#pragma once

#include "arena/reports/output/sheet.hpp"
#include "arena/tournament/standings/standings.hpp"

/// The reports that several commands end with.
namespace congkak::arena {

/// In a table, the standings come with any bracket or Swiss table, and with the cross-table if
/// there are few bots.
void print_standings(const Database& database, const StoredTournament& tournament,
                     OutputFormat format);
void print_match(const Database& database, const StoredTournament& tournament, OutputFormat format);

void print_rating_warnings(const Standings& standings);

/// Summarises the faults on standard error. If the games are not stored, the user cannot look a
/// fault up later, so the bot's last output is shown too.
void print_faults(const Database& database, const StoredTournament& tournament,
                  bool games_are_kept);

}  // namespace congkak::arena
