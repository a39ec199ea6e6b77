#pragma once

#include <vector>

#include "arena/common/model/bot_spec.hpp"

namespace congkak::arena {

/// Names each bot that has a command but no name. Where default_bot_name would give two the same,
/// their arguments are added, then their paths. Equal commands keep equal names.
void name_by_commands(std::vector<BotSpec>& bots);

/// Adds its options to the name of each bot that shares that name with another.
void name_by_options(std::vector<BotSpec>& bots);

}  // namespace congkak::arena
