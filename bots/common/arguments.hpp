#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace congkak::bots {

struct Flag {
  std::string_view name;         ///< As in "--depth".
  std::string_view placeholder;  ///< As in "N".
  std::string_view help;
  std::function<void(std::string_view)> read;  ///< Throws ParseError for a bad value.
};

/// A flag that takes a whole number from `least` to `most`.
Flag number_flag(std::string_view name, std::string_view help, int& value, int least, int most);

/// Reads `--flag VALUE` and `--flag=VALUE`. Returns an exit status if the bot is not to play: 0
/// after `--help`, and 2 after a message about a bad argument.
std::optional<int> read_arguments(std::span<char*> arguments, std::string_view name,
                                  std::string_view summary, const std::vector<Flag>& flags = {});

}  // namespace congkak::bots
