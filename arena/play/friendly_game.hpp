#pragma once

#include <string>

#include "arena/referee/player.hpp"

namespace congkak::arena {

/// One game between the person at the terminal, who is not timed and may take choices back, and
/// a bot. Throws Interrupted.
void play_friendly_game(const GameSetup& setup, Seat person, Player& bot,
                        const std::string& bot_name);

}  // namespace congkak::arena
