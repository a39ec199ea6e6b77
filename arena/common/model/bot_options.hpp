#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace congkak::arena {

/// A bot's own settings, by name. Every `game` message carries them.
using BotOptions = std::map<std::string, std::string>;

inline constexpr std::size_t kMostOptions = 256;
inline constexpr std::size_t kMostOptionNameBytes = 64;
inline constexpr std::size_t kMostOptionValueBytes = 256;

/// Why this cannot be sent as a field of the protocol, if it cannot.
std::optional<std::string> option_name_problem(std::string_view name);
std::optional<std::string> option_value_problem(std::string_view value);

/// From words such as `tempo=0.4`. Throws ParseError.
BotOptions parse_options(const std::vector<std::string>& words);
/// As the database has them: `depth=3 tempo=0.4`.
std::string options_text(const BotOptions& options);
BotOptions options_from_text(const std::string& text);

/// The hash of a version that is `hash` with these options. Without any, it stays as it is.
std::string hash_with_options(const std::string& hash, const BotOptions& options);

}  // namespace congkak::arena
