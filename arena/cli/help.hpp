#pragma once

#include <string>
#include <vector>

#include "arena/cli/command.hpp"

namespace congkak::arena {

/// `congkak --help`. `commands` must be sorted by topic.
std::string overview(const std::vector<Command>& commands);

/// `congkak COMMAND --help`. We format it ourselves, because CLI11's help differs from version to
/// version and rewraps our examples.
std::string help_of(const Command& command);

}  // namespace congkak::arena
