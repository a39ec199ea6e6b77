#include "arena/config/bot_names.hpp"

#include <algorithm>
#include <map>

#include "arena/common/hash.hpp"
#include "arena/common/unicode.hpp"

namespace congkak::arena {
namespace {

enum class NameDetail : std::uint8_t { arguments, path, whole_command };

/// A name that is too long ends in a hash of it, so that it still differs from the others.
std::string cut_to_name_length(const std::string& name) {
  constexpr std::size_t kHashDigits = 6;
  std::string_view rest = name;
  std::size_t kept = 0;
  for (std::size_t count = 0; !rest.empty() && count < kMostNameCharacters; ++count) {
    if (count + kHashDigits < kMostNameCharacters) kept = name.size() - rest.size();
    take_character(rest);
  }
  if (rest.empty()) return name;
  Sha256 hash;
  hash.add(name);
  return name.substr(0, kept) + "~" + to_hex(hash.finish()).substr(0, kHashDigits);
}

std::string detailed_name(std::vector<std::string> words, NameDetail detail) {
  if (detail != NameDetail::whole_command) {
    const std::string base = default_bot_name(words);
    const auto named = std::ranges::find_if(
        words, [&](const std::string& word) { return word == base || word.ends_with("/" + base); });
    words.erase(words.begin(), named);
    if (detail == NameDetail::arguments && !words.empty()) words.front() = base;
  }
  std::string name;
  for (const auto& word : words) name += (name.empty() ? "" : " ") + (word.empty() ? "''" : word);
  return cut_to_name_length(printable(name));
}

}  // namespace

void name_by_commands(std::vector<BotSpec>& bots) {
  std::vector<BotSpec*> unnamed;
  for (BotSpec& bot : bots) {
    if (!bot.name.empty() || bot.submitted) continue;
    bot.name = default_bot_name(bot.program.command);
    unnamed.push_back(&bot);
  }
  for (const auto detail : {NameDetail::arguments, NameDetail::path, NameDetail::whole_command}) {
    std::map<std::string, int> uses;
    for (const BotSpec& bot : bots) ++uses[bot.name];
    for (BotSpec* bot : unnamed) {
      if (uses[bot->name] > 1) bot->name = detailed_name(bot->program.command, detail);
    }
  }
}

void name_by_options(std::vector<BotSpec>& bots) {
  std::map<std::string, int> uses;
  for (const BotSpec& bot : bots) ++uses[bot.name];
  for (BotSpec& bot : bots) {
    if (bot.name.empty() || uses[bot.name] < 2 || bot.program.options.empty()) continue;
    bot.name = cut_to_name_length(bot.name + " " + options_text(bot.program.options));
  }
}

}  // namespace congkak::arena
