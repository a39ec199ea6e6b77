#include <algorithm>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "arena/cli/command.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/help.hpp"
#include "arena/common/build.hpp"
#include "arena/common/errors.hpp"
#include "arena/common/words.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

void declare(CLI::App& parser, const Parameter& parameter) {
  const bool is_option = parameter.name.starts_with('-');
  if (is_option && parameter.value.empty()) {
    parser.add_flag(parameter.name, parameter.help)->disable_flag_override();
    return;
  }
  CLI::Option* option = parser.add_option(parameter.name, parameter.help);
  option->type_name(parameter.value);
  if (!is_option && !parameter.optional) option->required();
  if (parameter.repeated) option->take_all();
  if (parameter.repeated && !is_option) option->expected(1, -1)->allow_extra_args();
}

void reject_extra_word(const Command& command, const std::string& word) {
  if (!word.starts_with('-')) {
    throw InputError(fmt::format(
        "unexpected argument {}; put quotes round text with spaces, and see `congkak {} --help`",
        in_quotes(word), command.name));
  }
  std::vector<std::string> options;
  options.reserve(command.parameters.size());
  for (const auto& parameter : command.parameters) options.push_back(parameter.name);
  const std::string guess = did_you_mean(word.substr(0, word.find('=')), options);
  throw InputError(
      fmt::format("{} has no option {}{}", command.name, in_quotes(word),
                  guess.empty() ? "; see `congkak " + command.name + " --help`" : guess));
}

int parse_and_run(const Command& command, std::vector<std::string> words) {
  CLI::App parser(command.summary + ".", "congkak " + command.name);

  parser.allow_extras();

  for (const auto& parameter : command.parameters) declare(parser, parameter);
  std::optional<std::string> problem;
  try {
    std::ranges::reverse(words);  // as CLI11 wants them
    parser.parse(words);
  } catch (const CLI::CallForHelp&) {
    print(help_of(command));
    return 0;
  } catch (const CLI::ParseError& error) {
    problem = error.what();
  }
  for (const auto& word : parser.remaining()) {
    if (word != "--") reject_extra_word(command, word);
  }
  if (problem) throw InputError(fmt::format("{}; see `congkak {} --help`", *problem, command.name));

  Arguments arguments;
  for (const auto& parameter : command.parameters) {
    const CLI::Option* option = parser.get_option(parameter.name);
    if (option->count() > 0) arguments.set(parameter.name, option->results());
  }
  return command.run(arguments);
}

int choose_and_run(const std::vector<Command>& commands, std::vector<std::string> words) {
  if (words.empty()) {
    note(overview(commands));
    return 2;
  }
  // Accept common options before the command (`congkak --db FILE standings`), and `help COMMAND`.
  for (std::size_t turns = words.size() / 2; turns > 0 && words.size() > 2; --turns) {
    if (words[0] != "--db" && words[0] != "--config" && words[0] != "--format") break;
    std::rotate(words.begin(), words.begin() + 2, words.end());
  }
  if (words[0] == "help" && words.size() > 1) words = {words[1], "--help"};
  if (words[0] == "help" || words[0] == "--help" || words[0] == "-h") {
    print(overview(commands));
    return 0;
  }
  if (words[0] == "--version") {
    print(fmt::format("congkak {}\n", build_version()));
    return 0;
  }
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (command.name == words[0]) return parse_and_run(command, {words.begin() + 1, words.end()});
    names.push_back(command.name);
  }
  const std::string guess = did_you_mean(words[0], names);
  throw InputError("there is no command " + in_quotes(words[0]) +
                   (guess.empty() ? "; `congkak --help` lists them" : guess));
}

}  // namespace

int dispatch(std::vector<Command> commands, std::vector<std::string> words) {
  std::ranges::stable_sort(commands, {}, &Command::topic);
  try {
    const int status = choose_and_run(commands, std::move(words));
    flush_output();
    return status;
  } catch (const Interrupted&) {
    show_status("");
    return 130;
  } catch (const InputError& error) {
    complain(error.what());
    return 2;
  } catch (const std::exception& error) {
    complain(error.what());
    return 1;
  }
}

}  // namespace congkak::arena
