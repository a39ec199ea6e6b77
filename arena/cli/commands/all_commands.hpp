#pragma once

#include <vector>

#include "arena/cli/command.hpp"

namespace congkak::arena {

/// Defined in a source file that arena/cli/CMakeLists.txt generates.
std::vector<Command> all_commands();

}  // namespace congkak::arena
