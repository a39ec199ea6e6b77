#pragma once

#include "arena/tournament/schedule/schedule.hpp"

namespace congkak::arena {

std::unique_ptr<Schedule> make_round_robin(const TournamentSpec& spec,
                                           const std::vector<std::string>& names);

/// The first bot against each of the others.
/// How many of a gauntlet's first bots play the rest.
int count_hosts(const TournamentSpec& spec, const std::vector<std::string>& names);
std::unique_ptr<Schedule> make_gauntlet(const TournamentSpec& spec,
                                        const std::vector<std::string>& names);

}  // namespace congkak::arena
