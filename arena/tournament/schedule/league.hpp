#pragma once

#include "arena/tournament/schedule/schedule.hpp"

namespace congkak::arena {

/// Plays the pairings that teach most about the ranking. It wants the history, and first fills the
/// holes in it. With fewer than two bots it has no game to give.
std::unique_ptr<Schedule> make_league(const TournamentSpec& spec,
                                      const std::vector<std::string>& names);

}  // namespace congkak::arena
