#pragma once

#include <stop_token>

namespace congkak::arena {

/// From the first call on, SIGINT, SIGTERM and SIGHUP no longer end the process but request a stop
/// on the returned token. A write to a closed pipe, or past a file size limit, becomes an error.
std::stop_token stop_on_signals();

/// How many of those, and of SIGCONT (as after Ctrl-Z and `fg`), the process has received.
int signals_received();

}  // namespace congkak::arena
