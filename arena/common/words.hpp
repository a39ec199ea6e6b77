#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace congkak::arena {

/// Splits a command as a shell would, without expanding anything. Throws ParseError for an open
/// quote, and for unquoted operators such as `|` and `>`, which only a shell could carry out.
std::vector<std::string> split_command(std::string_view command);

/// A command that a shell, and split_command, would read as these words.
std::string join_command(const std::vector<std::string>& words);
std::string shell_quoted(const std::string& word);

/// "; did you mean 'X'?" for the known word nearest to a mistyped one, or nothing if none is near.
std::string did_you_mean(std::string_view word, const std::vector<std::string>& known);

/// "a, b and c", cut short after `most` items.
std::string listed(const std::vector<std::string>& items, std::size_t most = 12);

/// "1 game", "12,000 games".
std::string counted(std::int64_t count, std::string_view noun);
std::string with_commas(std::int64_t number);

/// At most the first `characters` of UTF-8 text, without spaces at the ends.
std::string cut_to(std::string_view text, std::size_t characters);

}  // namespace congkak::arena
