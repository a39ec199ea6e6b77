#include "arena/common/words.hpp"

#include <algorithm>

#include "arena/common/unicode.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

bool is_one_of(char letter, std::string_view letters) {
  return letters.find(letter) != std::string_view::npos;
}

/// Moves the text of a quoted part, whose opening `quote` is gone, from `rest` to `word`.
void take_quoted(std::string_view& rest, char quote, std::string& word) {
  while (!rest.empty() && rest.front() != quote) {
    if (quote == '"' && rest.size() > 1 && rest[0] == '\\' && is_one_of(rest[1], "\"\\$`")) {
      rest.remove_prefix(1);
    }
    word += rest.front();
    rest.remove_prefix(1);
  }
  if (rest.empty()) throw ParseError(std::string("the quote ") + quote + " is never closed");
  rest.remove_prefix(1);
}

/// Edits, swaps of neighbours included, that turn one word into the other.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::vector<std::size_t>> cost(from.size() + 1,
                                             std::vector<std::size_t>(to.size() + 1));
  for (std::size_t i = 0; i <= from.size(); ++i) {
    for (std::size_t j = 0; j <= to.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                             cost[i - 1][j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost.back().back();
}

}  // namespace

std::vector<std::string> split_command(std::string_view command) {
  std::vector<std::string> words;
  bool in_word = false;
  while (!command.empty()) {
    const char letter = command.front();
    command.remove_prefix(1);
    if (is_one_of(letter, " \t\r\n")) {
      in_word = false;
      continue;
    }
    if (is_one_of(letter, "|&;<>`")) {
      throw ParseError(std::string("commands run without a shell, so ") + letter +
                       " cannot work; quote it, or use a script or sh -c '...'");
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (letter == '\'' || letter == '"') {
      take_quoted(command, letter, words.back());
    } else if (letter == '\\' && !command.empty()) {
      words.back() += command.front();
      command.remove_prefix(1);
    } else {
      words.back() += letter;
    }
  }
  return words;
}

std::string shell_quoted(const std::string& word) {
  const bool plain = !word.empty() && std::ranges::all_of(word, [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') || is_one_of(letter, "_-+=./:,@%");
  });
  if (plain) return word;
  std::string text = "'";
  for (const char letter : word) text += letter == '\'' ? "'\\''" : std::string(1, letter);
  return text + "'";
}

std::string join_command(const std::vector<std::string>& words) {
  std::string command;
  for (const auto& word : words) command += (command.empty() ? "" : " ") + shell_quoted(word);
  return command;
}

std::string did_you_mean(std::string_view word, const std::vector<std::string>& known) {
  const std::string typed = lowercase(word.substr(0, 100));
  const std::string* nearest = nullptr;
  std::size_t least = typed.size() / 3 + 2;
  for (const auto& candidate : known) {
    const std::string lower = lowercase(candidate);
    std::size_t distance = edit_distance(typed, lower);
    if (distance >= std::max(typed.size(), lower.size())) continue;
    if (typed.size() >= 3 && lower.starts_with(typed))
      distance = std::min<std::size_t>(distance, 2);
    if (distance < least) {
      least = distance;
      nearest = &candidate;
    }
  }
  return nearest != nullptr ? "; did you mean " + in_quotes(*nearest) + "?" : "";
}

std::string listed(const std::vector<std::string>& items, std::size_t most) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i == most) return text + " and " + std::to_string(items.size() - most) + " more";
    if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
    text += items[i];
  }
  return text;
}

std::string cut_to(std::string_view text, std::size_t characters) {
  std::string_view rest = text;
  for (; characters > 0 && !rest.empty(); --characters) take_character(rest);
  return std::string(trim(text.substr(0, text.size() - rest.size())));
}

std::string with_commas(std::int64_t number) {
  std::string digits = std::to_string(number);
  const std::size_t sign = number < 0 ? 1 : 0;
  for (std::size_t end = digits.size(); end > sign + 3;) digits.insert(end -= 3, 1, ',');
  return digits;
}

std::string counted(std::int64_t count, std::string_view noun) {
  return with_commas(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

}  // namespace congkak::arena
