#pragma once

#include <vector>

#include "arena/store/tournaments.hpp"
#include "arena/tournament/planned_entries.hpp"

namespace congkak::arena {

/// A line for each setting that would make the games of the two unlike.
std::string changed_settings(const StoredTournament& before, const StoredTournament& now);

/// Throws TournamentChanged, naming each change, if playing on as `spec` says would mix unlike
/// games.
void refuse_changes(const TournamentSpec& spec, const std::vector<PlannedEntry>& entries,
                    const StoredTournament& so_far);

}  // namespace congkak::arena
