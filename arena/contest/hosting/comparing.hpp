#pragma once

#include "arena/contest/hosting/hosted.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

/// Compares each final version with the bundled bots, once, until a stop is requested.
void compare_final_versions(Hosted& hosted, const Database& database, const std::stop_token& stop);

}  // namespace congkak::arena
