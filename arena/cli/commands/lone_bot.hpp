#pragma once

#include "arena/cli/common_options.hpp"
#include "arena/processes/sandbox/sandbox.hpp"

/// What `check`, `play`, `ask` and `test` share: one bot, outside any tournament.
namespace congkak::arena {

/// `CMD`, `--sandbox`, `--memory-mb` and the time options.
Parameters lone_bot_parameters();
Parameters bot_option();

/// Warns of what the kernel lacks.
Sandbox sandbox_for_lone_bot(SandboxMode mode, bool freeze);

/// Builds the program first if it needs that, and says so.
LocatedProgram locate_lone_bot(const Program& program, SandboxMode mode);

/// For the bot that an argument such as CMD names, with the options given by that flag.
Launch launch_of_lone_bot(const std::string& argument, const RunSpec& settings,
                          const Arguments& arguments, const std::string& option_flag = "--option");

}  // namespace congkak::arena
