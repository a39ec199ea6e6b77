#pragma once

#include "arena/schedule/schedule.hpp"

namespace congkak::arena {

/// Whether all games are known beforehand, so that they can be shared out.
bool can_be_sharded(const TournamentSpec& spec);

/// The schedule of `spec`, or with `spec.shard` that share of it.
std::unique_ptr<Schedule> make_own_share(const TournamentSpec& spec,
                                         const std::vector<std::string>& names);

}  // namespace congkak::arena
