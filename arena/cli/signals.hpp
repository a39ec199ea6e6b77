#pragma once

#include <stop_token>

namespace congkak::arena {

/// From the first call on, SIGINT, SIGTERM and SIGHUP no longer end the process but request a stop
/// on the returned token. A write to a closed pipe, or past a file size limit, becomes an error.
std::stop_token stop_on_signals();

/// Counts the stop signals and the SIGCONTs (as after Ctrl-Z and `fg`) that the process has
/// received. A game that spans one is played again, so that the signal costs no bot a game.
int signals_received();

}  // namespace congkak::arena
