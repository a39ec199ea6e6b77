#pragma once

#include <string>
#include <vector>

#include "arena/tournament/schedule/knockout.hpp"

namespace congkak::arena {

/// Round by round, a line for each match.
std::string draw_bracket(const Bracket& bracket, const std::vector<std::string>& names);

}  // namespace congkak::arena
