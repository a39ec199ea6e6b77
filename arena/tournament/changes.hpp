#pragma once

#include <vector>

#include "arena/store/tournaments.hpp"
#include "arena/store/tunes.hpp"
#include "arena/tournament/planned_entries.hpp"

namespace congkak::arena {

/// A line for each setting that differs in a way that makes games incomparable.
std::string changed_settings(const StoredTournament& before, const StoredTournament& now);

/// Throws TournamentChanged, naming each change, if playing on as `spec` says would mix
/// incomparable games. The seed of `spec` is set.
void refuse_changes(const TournamentSpec& spec, const std::vector<PlannedEntry>& entries,
                    const StoredTournament& so_far);

/// A line for each setting that differs.
std::string changed_settings(const StoredTune& before, const StoredTune& now);

}  // namespace congkak::arena
