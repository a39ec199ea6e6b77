#include "arena/cli/help.hpp"

#include <array>

#include <fmt/format.h>

namespace congkak::arena {

std::string overview(const std::vector<Command>& commands) {
  constexpr std::array kTitles{
      "Play", "Write a bot", "Organise", "Read the results", "The engine alone", "Set up"};
  std::string text = "congkak, the arena for Congkak bots\n\nUsage: congkak COMMAND [OPTIONS]\n";
  std::optional<Topic> topic;
  for (const Command& command : commands) {
    if (topic != command.topic) {
      topic = command.topic;
      text += fmt::format("\n{}:\n", kTitles[static_cast<std::size_t>(command.topic)]);
    }
    text += fmt::format("  {:<13}{}\n", command.name, command.summary);
  }
  return text + "\n`congkak COMMAND --help` tells more; `congkak --version` names this build.\n";
}

std::string help_of(const Command& command) {
  std::string usage = "congkak " + command.name + " [OPTIONS]";
  std::string positionals;
  std::string options;
  for (const Parameter& parameter : command.parameters) {
    const std::string name = parameter.name +
                             (parameter.value.empty() ? "" : " " + parameter.value) +
                             (parameter.repeated ? "..." : "");
    const bool is_option = name.starts_with('-');
    (is_option ? options : positionals) += fmt::format("  {:<26}{}\n", name, parameter.help);
    if (!is_option) usage += parameter.optional ? " [" + name + "]" : " " + name;
  }
  return fmt::format("{}.\nUsage: {}\n{}{}\nOptions:\n{}  {:<26}Print this help\n{}",
                     command.summary, usage, positionals.empty() ? "" : "\nPositionals:\n",
                     positionals, options, "-h, --help",
                     command.footer.empty() ? "" : "\n" + command.footer + "\n");
}

}  // namespace congkak::arena
