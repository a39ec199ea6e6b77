#pragma once

#include "arena/tournament/schedule/schedule.hpp"

namespace congkak::arena {

/// Plays the pairings that teach most about the ranking. It needs the stored outcomes
/// (wants_history), and first replays any games missing among them. With fewer than two bots it has
/// no game to give.
std::unique_ptr<Schedule> make_league(const TournamentSpec& spec,
                                      const std::vector<std::string>& names);

}  // namespace congkak::arena
