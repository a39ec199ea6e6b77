#pragma once

#include <string>

#include "arena/tournament/schedule/knockout.hpp"
#include "arena/tournament/standings/active_entries.hpp"

namespace congkak::arena {

/// Round by round, a line for each match.
std::string draw_bracket(const Bracket& bracket, const ActiveEntries& active);

/// Whether a disqualification decided the match. Its points then stand for no games.
bool is_walkover(const BracketMatch& match, const ActiveEntries& active);

}  // namespace congkak::arena
