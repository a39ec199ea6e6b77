#pragma once

#include "arena/contest/hosting/hosted.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

/// Plays challenges, the stages once they are due, and the ladder, in that order of urgency, until
/// a stop is requested.
void play_hosted_games(Hosted& hosted, const Database& database, const std::stop_token& stop);

}  // namespace congkak::arena
