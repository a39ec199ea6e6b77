#pragma once

#include "arena/contest/hosting/hosted.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

/// Builds and checks the uploads and trials as they come, several at once, until a stop is
/// requested.
void check_uploads(Hosted& hosted, const Database& database, const std::stop_token& stop);

/// Checks the uploads that a host left in its queue when it stopped, as that host would have. Does
/// nothing while a host runs.
void check_waiting_uploads(const Database& database, const ContestSpec& contest,
                           const Hosted::Log& log, const std::stop_token& stop);

}  // namespace congkak::arena
