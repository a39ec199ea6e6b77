#pragma once

#include <vector>

#include "arena/store/tournaments.hpp"
#include "arena/tournament/roster.hpp"

namespace congkak::arena {

/// Throws InputError, naming each change, if playing on as `spec` says would mix unlike games.
void refuse_changes(const TournamentSpec& spec, const std::vector<Entrant>& roster,
                    const StoredTournament& so_far);

}  // namespace congkak::arena
