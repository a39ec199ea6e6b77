#pragma once

namespace congkak::arena {

/// From now on SIGINT, SIGTERM and SIGHUP only set interrupted(), and a write to
/// a closed pipe or past a file size limit is an error instead of a death.
void take_over_signals();

bool interrupted();

/// How often the arena has been continued after a stop, as by Ctrl-Z and `fg`.
int times_continued();

}  // namespace congkak::arena
