#pragma once

#include <string>

#include "arena/config/bot_file.hpp"

namespace congkak::arena {

/// How to build and start a bot that is a single file, going by the ending of its name.
BotFile bot_file_for_single_file(const std::string& name);

}  // namespace congkak::arena
