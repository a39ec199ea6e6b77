#pragma once

#include "arena/contest/hosting/hosted.hpp"
#include "arena/store/hosting/analyses.hpp"

namespace congkak::arena {

/// Has the solver judge a game, and stores its verdicts. Throws Failure if the game is damaged.
using Analyse = std::function<void(const Analysis&)>;

/// Analyses the games that teams ask for, and else the first losses of each version on the ladder,
/// until a stop is requested.
void analyse_losses(Hosted& hosted, const Database& database, const Analyse& analyse,
                    const std::stop_token& stop);

}  // namespace congkak::arena
