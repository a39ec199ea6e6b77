#include "arena/cli/commands/lone_bot.hpp"

#include "arena/cli/console.hpp"
#include "arena/cli/setting_options.hpp"
#include "arena/config/bot_file.hpp"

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

Launch launch_of_lone_bot(const std::string& argument, const RunSpec& settings,
                          const Arguments& arguments, const std::string& option_flag) {
  Program program = program_from_argument(argument);
  program.options =
      at_place(option_flag, [&] { return parse_options(arguments.all(option_flag)); });
  return sandbox_for_lone_bot(settings.run.sandbox, false)
      .admit(locate(program), settings.conditions.limits);
}

}  // namespace congkak::arena
