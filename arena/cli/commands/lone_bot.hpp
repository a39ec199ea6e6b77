#pragma once

#include "arena/cli/common_options.hpp"
#include "arena/processes/sandbox/sandbox.hpp"

/// What `check` and `play` share: one bot, outside any tournament.
namespace congkak::arena {

/// `CMD`, `--sandbox`, `--memory-mb` and the time options.
Parameters lone_bot_parameters();

/// Warns of what the kernel lacks.
Sandbox sandbox_for_lone_bot(SandboxMode mode, bool freeze);

/// For the bot that an argument such as CMD names.
Launch launch_of_lone_bot(const std::string& argument, const TournamentSpec& settings);

}  // namespace congkak::arena
