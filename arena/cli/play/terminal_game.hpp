#pragma once

#include <stop_token>
#include <string>

#include "arena/games/referee/player.hpp"

namespace congkak::arena {

/// One game between the person at the terminal, who is not timed and may take choices back, and
/// a bot. Throws Interrupted.
void play_in_terminal(const GameSetup& setup, Seat person, Player& bot, const std::string& bot_name,
                      const std::stop_token& stop);

}  // namespace congkak::arena
