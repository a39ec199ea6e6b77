#pragma once

#include <string>
#include <vector>

#include "arena/store/rulings.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {

// How a contest's rulings change who plays in a stage.

/// The version that plays for `version`, which is another one if a ruling has replaced it.
int version_after_rulings(const Database& database, const StoredTournament& stored,
                          const std::string& bot, int version);

/// The version that plays for a team's `own` after the replacements that were made for `stage`, but
/// not in its present tournament. An empty `stage` is the whole contest.
int version_after(const std::vector<StoredRuling>& replacements, const std::string& stage,
                  const std::string& bot, int own);

}  // namespace congkak::arena
