#include "arena/cli/commands/lone_bot.hpp"

#include "arena/cli/commands/bot_argument.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/setting_options.hpp"
#include "arena/cli/signals.hpp"
#include "arena/processes/sandbox/folder_build.hpp"

namespace congkak::arena {

Parameters lone_bot_parameters() {
  return Parameters{
             {"CMD", "", "The bot: a folder with a bot.yaml, a file, or a command in quotes"},
             {"--sandbox", "MODE", "auto (default), off or strict"},
             {"--memory-mb", "N", "The bot's memory limit (default: 1024)"}} +
         time_options();
}

Parameters bot_option() {
  return {{.name = "--option",
           .value = "NAME=VALUE",
           .help = "An option for the bot; may be repeated",
           .repeated = true}};
}

Sandbox sandbox_for_lone_bot(SandboxMode mode, bool freeze) {
  Sandbox sandbox(mode, freeze, {});
  for (const auto& warning : sandbox.warnings()) warn(warning);
  return sandbox;
}

LocatedProgram locate_lone_bot(const Program& program, SandboxMode mode) {
  return build_and_locate(program, {.sandbox = mode, .stop = stop_on_signals(), .on_build = [] {
                                      note("Building it...");
                                    }});
}

Launch launch_of_lone_bot(const std::string& argument, const RunSpec& settings,
                          const Arguments& arguments, const std::string& option_flag) {
  Program program = bot_of_argument(argument).program;
  add_options(arguments, option_flag, program);
  return sandbox_for_lone_bot(settings.run.sandbox, false)
      .admit(locate_lone_bot(program, settings.run.sandbox), settings.conditions.limits);
}

}  // namespace congkak::arena
