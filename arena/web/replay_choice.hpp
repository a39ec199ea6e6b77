#pragma once

#include <cstdint>
#include <vector>

#include "arena/store/database.hpp"

namespace congkak::arena {

/// The ids of the at most `most` games that a report holds, newest first. Knockouts' finals get up
/// to half of the room, and faults up to half of what is left. The pairings share the rest.
std::vector<std::int64_t> choose_replays(const Database& database, std::int64_t most);

}  // namespace congkak::arena
