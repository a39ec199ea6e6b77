#pragma once

#include <stop_token>

#include "arena/contest/hosting/hosted.hpp"
#include "arena/machines/machine_log.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

/// Plays the ladder, the challenges and the stages that are due, until a stop is requested. They
/// share the contest's machines pair by pair.
void play_hosted_games(Hosted& hosted, const Database& database, const std::stop_token& stop);

/// The machines of the host of this database, for any process; none unless a host is running.
std::vector<MachineStatus> host_machines(const std::string& database_path);

}  // namespace congkak::arena
