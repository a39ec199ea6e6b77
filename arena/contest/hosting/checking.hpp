#pragma once

#include "arena/contest/hosting/hosted.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

/// Has the solver judge a game, and stores its verdicts.
using Analyse = std::function<void(const Database&, std::int64_t game)>;

/// Builds and checks the uploads as they come, until a stop is requested. Meanwhile it has some of
/// each version's lost games analysed.
void check_uploads(Hosted& hosted, const Database& database, const Analyse& analyse,
                   const std::stop_token& stop);

/// Checks the uploads that a host left in its queue when it stopped, as that host would have. Does
/// nothing while a host runs.
void check_waiting_uploads(const Database& database, const ContestSpec& contest,
                           const Hosted::Log& log, const std::stop_token& stop);

}  // namespace congkak::arena
