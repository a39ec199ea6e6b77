#pragma once

#include <stop_token>

namespace congkak::arena {

/// From the first call on, SIGINT, SIGTERM and SIGHUP no longer end the process but request a stop
/// on the returned token. A write to a closed pipe, or past a file size limit, becomes an error.
std::stop_token stop_on_signals();

/// How often the process has been continued after a suspension, as by Ctrl-Z and `fg`.
int times_continued();

}  // namespace congkak::arena
