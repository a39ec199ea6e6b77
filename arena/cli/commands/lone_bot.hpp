#pragma once

#include "arena/cli/common_options.hpp"
#include "arena/processes/sandbox/sandbox.hpp"

/// What `check`, `play`, `ask` and `test` share: one bot, outside any tournament.
namespace congkak::arena {

/// `CMD`, `--sandbox`, `--memory-mb` and the time options.
Parameters lone_bot_parameters();
Parameters bot_option();

/// Prints a warning for each protection that this kernel lacks.
Sandbox sandbox_for_lone_bot(SandboxMode mode, bool freeze);

/// Builds the program first if it needs that, and says so.
LocatedProgram locate_lone_bot(const Program& program, SandboxMode mode);

/// How to start the bot that a command-line argument names, with its options from the command line.
Launch launch_of_lone_bot(const std::string& argument, const RunSpec& settings,
                          const Arguments& arguments, const std::string& option_flag = "--option");

}  // namespace congkak::arena
