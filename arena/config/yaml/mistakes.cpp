#include "arena/config/yaml/mistakes.hpp"

#include <algorithm>
#include <optional>

#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

bool has_text(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string_view without_dashes_and_comment(std::string_view line) {
  while (line.starts_with("- ")) line = trim(line.substr(2));
  return line.starts_with('#') ? "" : line;
}

std::string_view value_in_line(std::string_view line) {
  const auto colon = line.find(": ");
  return colon == std::string_view::npos ? line : trim(line.substr(colon + 2));
}

/// A mistake that can be seen in one line, and that makes yaml-cpp stumble there or later.
std::optional<std::string> mistake_in_line(std::string_view line) {
  const std::string_view value = value_in_line(line);
  if ((value.starts_with('"') || value.starts_with('\'')) && !quote_is_closed(value)) {
    return "the quote " + std::string(1, value.front()) + " is not closed on this line";
  }
  const auto after_key =
      line.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_");
  if (after_key == 0 || after_key == std::string_view::npos) return std::nullopt;
  const std::string key(line.substr(0, after_key));
  const std::string_view rest = line.substr(after_key);
  if (rest.size() > 1 && rest[0] == ':' && rest[1] != ' ' && rest[1] != '\t') {
    return "a space must follow the colon, as in " +
           in_quotes(key + ": " + std::string(rest.substr(1)));
  }
  if (trim(rest).starts_with('=')) return "write " + in_quotes(key + ": VALUE") + ", not =";
  return std::nullopt;
}

std::string in_plain_words(std::string_view line, const std::string& complaint) {
  const std::string_view value = value_in_line(line);
  if (has_text(complaint, "escape") || has_text(complaint, "hex")) {
    return "a backslash in double quotes starts an escape; use single quotes, and / in paths";
  }
  if (has_text(complaint, "anchor is not defined")) {
    return "no &anchor above has the name of this *alias; if it is plain text, quote it";
  }
  if (value.starts_with('@')) {
    return "a value that starts with @ needs quotes; a submitted bot is 'submitted: NAME'";
  }
  if (has_text(complaint, "illegal map value") && has_text(value, ": ")) {
    return "a value that holds ': ' needs quotes, and each key a line of its own";
  }
  if (value.size() > 1 && (value[0] == '"' || value[0] == '\'') && value.back() != value[0]) {
    return "text follows a closing quote; put the whole value in the other kind of quotes, or "
           "write a list such as [\"my bot\", --fast]";
  }
  return "this is not valid YAML (" + complaint +
         "); check that the line is indented like its neighbours and that each key ends in ': '";
}

}  // namespace

bool quote_is_closed(std::string_view text) {
  const char quote = text.front();
  for (std::size_t i = 1; i < text.size(); ++i) {
    const bool escape = quote == '"' ? text[i] == '\\' : text.substr(i, 2) == "''";
    if (escape) {
      ++i;
    } else if (text[i] == quote) {
      return true;
    }
  }
  return false;
}

YamlMistake explain_yaml_error(std::string_view text, int line, const std::string& complaint) {
  const auto lines = split(text.substr(0, text.find_last_not_of(" \n") + 1), "\n");
  line = std::clamp(line, 1, static_cast<int>(lines.size()));
  int open_brackets = 0;
  int opened_at = 0;
  for (int number = 1; number <= line; ++number) {
    const std::string_view content = without_dashes_and_comment(lines[number - 1]);
    if (auto why = mistake_in_line(content)) return {number, std::move(*why)};
    for (const char letter : content.substr(0, content.find(" #"))) {
      if ((letter == '[' || letter == '{') && open_brackets++ == 0) opened_at = number;
      if (letter == ']' || letter == '}') --open_brackets;
    }
  }
  if (open_brackets > 0 && has_text(complaint, "flow")) {
    return {opened_at, "a [ or { on this line is not closed, or a comma is missing in it"};
  }
  return {line, in_plain_words(without_dashes_and_comment(lines[line - 1]), complaint)};
}

}  // namespace congkak::arena
