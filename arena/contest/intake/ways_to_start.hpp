#pragma once

#include <string>
#include <vector>

#include "arena/config/bot_file.hpp"
#include "arena/contest/intake/bundle.hpp"

namespace congkak::arena {

/// How to build and start an entry that has no bot.yaml. For a project the command is empty: its
/// build makes the program. Throws InputError unless there is just one plain way. `advice` ends
/// that message.
BotFile infer_bot_file(const Bundle& bundle, const std::string& advice);

/// The command for the one program that a project's build has added to `source`. Throws InputError.
std::vector<std::string> command_for_built(const Bundle& source, const Bundle& built);

}  // namespace congkak::arena
