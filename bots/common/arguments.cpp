#include "bots/common/arguments.hpp"

#include <algorithm>
#include <cstdio>
#include <string>

#include "engine/rules/text.hpp"

namespace congkak::bots {
namespace {

std::string usage(const std::string& program, const std::vector<Flag>& flags) {
  std::string line = "Usage: " + program;
  std::string details;
  for (const Flag& flag : flags) {
    const std::string form = std::string(flag.name).append(" ").append(flag.placeholder);
    line.append(" [").append(form).append("]");
    details.append("  ").append(form).append("  ").append(flag.help).append("\n");
  }
  return line + "\n" + details;
}

/// Takes one flag and its value off the front of `rest`.
void read_flag(std::span<char*>& rest, const std::vector<Flag>& flags) {
  const auto take = [&] {
    const std::string_view word = rest.front();
    rest = rest.subspan(1);
    return word;
  };
  const std::string_view word = take();
  const auto equals = word.find('=');
  const auto flag = std::ranges::find(flags, word.substr(0, equals), &Flag::name);
  if (flag == flags.end()) throw ParseError("unknown argument " + in_quotes(word));
  const bool joined = equals != std::string_view::npos;
  if (!joined && rest.empty()) throw ParseError(std::string(word) + " needs a value");
  try {
    flag->read(joined ? word.substr(equals + 1) : take());
  } catch (const ParseError& error) {
    throw ParseError(std::string(flag->name) + ": " + error.what());
  }
}

}  // namespace

Flag number_flag(std::string_view name, std::string_view help, int& value, int least, int most) {
  return {name, "N", help, [&value, least, most](std::string_view text) {
            const auto number = parse_number(text);
            if (!number || *number < least || *number > most) {
              throw ParseError(in_quotes(text) + " is not a whole number from " +
                               std::to_string(least) + " to " + std::to_string(most));
            }
            value = *number;
          }};
}

std::optional<int> read_arguments(std::span<char*> arguments, std::string_view name,
                                  std::string_view summary, const std::vector<Flag>& flags) {
  const std::string program = "congkak-bot-" + std::string(name);
  try {
    for (auto rest = arguments.subspan(arguments.empty() ? 0 : 1); !rest.empty();) {
      const std::string_view word = rest.front();
      if (word == "--help" || word == "-h") {
        std::printf("%s\n\n%s", std::string(summary).c_str(), usage(program, flags).c_str());
        return 0;
      }
      read_flag(rest, flags);
    }
    return std::nullopt;
  } catch (const ParseError& error) {
    std::fprintf(stderr, "%s: %s\n%s", program.c_str(), error.what(),
                 usage(program, flags).c_str());
    return 2;
  }
}

}  // namespace congkak::bots
