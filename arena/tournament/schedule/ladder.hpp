#pragma once

#include "arena/tournament/schedule/schedule.hpp"

namespace congkak::arena {

/// Gives each bot its `games_owed`, whoever has had fewest first, mostly against bots of about its
/// strength.
std::unique_ptr<Schedule> make_ladder(const TournamentSpec& spec,
                                      const std::vector<std::string>& names);

}  // namespace congkak::arena
