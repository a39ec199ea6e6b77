#pragma once

#include <vector>

#include "arena/cli/command.hpp"

namespace congkak::arena {

/// Written by this folder's CMakeLists.txt.
std::vector<Command> all_commands();

}  // namespace congkak::arena
