#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace congkak::arena {

/// Speaks as a worker on the standard streams, but makes up its games, each of which keeps a core
/// for a half to one and a half times `game_time`. It appends the start and end of each pair to
/// `log`, in seconds of the machine's steady clock, unless that is empty.
void stand_in_for_worker(std::chrono::milliseconds game_time, const std::string& log);

/// Runs `command`, and passes bytes to and from it, each `delay` late.
void relay_with_delay(std::chrono::milliseconds delay, const std::vector<std::string>& command);

}  // namespace congkak::arena
