#include "arena/common/model/bot_options.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "arena/common/hash.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

std::optional<std::string> option_name_problem(std::string_view name) {
  const auto fits = [](unsigned char letter) {
    return letter < 0x80 &&
           (std::isalnum(letter) != 0 || letter == '_' || letter == '-' || letter == '.');
  };
  if (!name.empty() && name.size() <= kMostOptionNameBytes && std::ranges::all_of(name, fits))
    return std::nullopt;
  return fmt::format("{} cannot name an option; use 1 to {} of A-Z, a-z, 0-9, '_', '-' and '.'",
                     in_quotes(name), kMostOptionNameBytes);
}

std::optional<std::string> option_value_problem(std::string_view value) {
  const auto fits = [](unsigned char letter) { return letter > ' ' && letter <= '~'; };
  if (!value.empty() && value.size() <= kMostOptionValueBytes && std::ranges::all_of(value, fits))
    return std::nullopt;
  return fmt::format("{} cannot be an option's value; use 1 to {} ASCII characters, without spaces",
                     in_quotes(value), kMostOptionValueBytes);
}

BotOptions parse_options(const std::vector<std::string>& words) {
  if (words.size() > kMostOptions)
    throw ParseError(fmt::format("a bot has at most {} options", kMostOptions));
  BotOptions options;
  for (const std::string& word : words) {
    const auto equals = word.find('=');
    if (equals == std::string::npos)
      throw ParseError("write NAME=VALUE, as in tempo=0.4; not " + in_quotes(word));
    const std::string name = word.substr(0, equals);
    const std::string value = word.substr(equals + 1);
    if (const auto problem = option_name_problem(name)) throw ParseError(*problem);
    if (const auto problem = option_value_problem(value)) throw ParseError(*problem);
    if (!options.emplace(name, value).second)
      throw ParseError(in_quotes(name) + " is given twice; keep one");
  }
  return options;
}

std::string options_text(const BotOptions& options) {
  std::string text;
  for (const auto& [name, value] : options)
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, value);
  return text;
}

BotOptions options_from_text(const std::string& text) {
  BotOptions options;
  for (const auto word : split(text, " ")) {
    const auto equals = word.find('=');
    if (equals != std::string_view::npos)
      options.emplace(word.substr(0, equals), word.substr(equals + 1));
  }
  return options;
}

std::string hash_with_options(const std::string& hash, const BotOptions& options) {
  if (options.empty()) return hash;
  Sha256 both;
  both.add_field(hash);
  both.add_field(options_text(options));
  return to_hex(both.finish());
}

}  // namespace congkak::arena
