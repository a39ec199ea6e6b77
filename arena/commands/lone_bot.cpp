#include "arena/commands/lone_bot.hpp"

#include "arena/output/console.hpp"

namespace congkak::arena {

Parameters lone_bot_parameters() {
  return Parameters{
             {"CMD", "", "The bot: a folder with a bot.yaml, a file, or a command in quotes"},
             {"--sandbox", "MODE", "auto (default), off or strict"},
             {"--memory-mb", "N", "The bot's memory limit (default: 1024)"}} +
         time_options();
}

Sandbox sandbox_for_lone_bot(const Arguments& arguments) {
  const int mode = arguments.one_of("--sandbox", {"auto", "off", "strict"}).value_or(0);
  Sandbox sandbox(static_cast<SandboxMode>(mode), false, {});
  for (const auto& warning : sandbox.warnings()) warn(warning);
  return sandbox;
}

Limits limits_of_lone_bot(const Arguments& arguments) {
  return {.memory_mb = arguments.integer("--memory-mb", 1, 1'048'576).value_or(Limits{}.memory_mb)};
}

}  // namespace congkak::arena
