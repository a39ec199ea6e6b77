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

Sandbox sandbox_for_lone_bot(SandboxMode mode, bool freeze) {
  Sandbox sandbox(mode, freeze, {});
  for (const auto& warning : sandbox.warnings()) warn(warning);
  return sandbox;
}

Launch launch_of_lone_bot(const std::string& argument, const TournamentSpec& settings) {
  return sandbox_for_lone_bot(settings.sandbox, false)
      .admit(locate(program_from_argument(argument)), settings.limits);
}

}  // namespace congkak::arena
