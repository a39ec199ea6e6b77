#pragma once

#include <cstdint>
#include <vector>

#include "arena/store/database.hpp"

namespace congkak::arena {

/// The ids of the at most `most` games that a report holds, newest first. Three kinds each get up
/// to half of the room that is left: knockouts' finals, a played-out game of each bot, and faults.
/// The rest goes to the bots that still lack a game, and then to the pairings.
std::vector<std::int64_t> choose_replays(const Database& database, std::int64_t most);

}  // namespace congkak::arena
