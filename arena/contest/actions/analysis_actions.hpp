#pragma once

#include <cstdint>

#include "arena/store/database.hpp"

namespace congkak::arena {

/// Throws Denied unless the game is one of the team's losses or challenges.
void require_own_loss(const Database& database, std::int64_t team, std::int64_t game);

/// Has the host's solver go through the game, once. Throws Denied, also if the team has asked for
/// too many.
void ask_for_analysis(const Database& database, std::int64_t team, std::int64_t game);

}  // namespace congkak::arena
