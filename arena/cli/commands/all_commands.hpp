#pragma once

#include <vector>

#include "arena/cli/command.hpp"

namespace congkak::arena {

/// Written by arena/cli/CMakeLists.txt.
std::vector<Command> all_commands();

}  // namespace congkak::arena
