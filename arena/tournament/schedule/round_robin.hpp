#pragma once

#include "arena/tournament/schedule/schedule.hpp"

namespace congkak::arena {

std::unique_ptr<Schedule> make_round_robin(const TournamentSpec& spec,
                                           const std::vector<std::string>& names);

/// The first bot against each of the others.
std::unique_ptr<Schedule> make_gauntlet(const TournamentSpec& spec,
                                        const std::vector<std::string>& names);

}  // namespace congkak::arena
