#include "arena/config/yaml/setting.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "arena/common/words.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

std::string alternatives(const std::vector<std::string>& words) {
  std::string text = listed(words, words.size());
  replace_all(text, " and ", " or ");
  return text;
}

std::optional<double> parse_decimal(std::string text) {
  replace_all(text, "−", "-");
  std::erase(text, '_');
  if (text.starts_with('+')) text.erase(0, 1);
  const auto number = parse_number<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

/// Whether `text` is digits in groups of three, as in 12,000.
bool is_grouped(std::string_view text, char separator) {
  const auto groups = split(text, std::string_view(&separator, 1));
  return groups.size() > 1 && groups[0].size() <= 3 && parse_number(groups[0]).value_or(0) > 0 &&
         std::all_of(groups.begin() + 1, groups.end(), [](std::string_view group) {
           return group.size() == 3 && parse_number<unsigned>(group);
         });
}

std::optional<bool> parse_flag(std::string_view text) {
  const std::string word = lowercase(trim(text));
  if (word == "true" || word == "yes" || word == "on" || word == "y" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "n" || word == "0") return false;
  return std::nullopt;
}

std::vector<std::string>::const_iterator find_word(const std::vector<std::string>& words,
                                                   std::string_view word) {
  return std::ranges::find(words, squeezed(word), squeezed);
}

std::string advice_on_key(const std::string& key, const std::vector<std::string>& keys,
                          const Section::Options& options) {
  if (key.find(':') != std::string::npos) return "; a space must follow the colon";
  for (const auto& [misplaced, advice] : options.misplaced) {
    if (squeezed(misplaced) == squeezed(key)) return "; " + advice;
  }
  const std::string guess = did_you_mean(key, keys);
  return guess.empty() ? "; use " + alternatives(keys) : guess;
}

}  // namespace

std::string squeezed(std::string_view word) {
  std::string letters = lowercase(word);
  replace_all(letters, "–", "");
  std::erase_if(letters,
                [](char letter) { return letter == ' ' || letter == '-' || letter == '_'; });
  return letters;
}

void Setting::reject_as_not(std::string_view wanted, const std::string& hint) const {
  if (is_list() || is_map()) {
    reject(
        fmt::format("{} must be {}, not a {}{}", label_, wanted, is_list() ? "list" : "map", hint));
  }
  if (trim(node_->text).empty()) {
    reject(fmt::format("{} is empty; it must be {}", label_, wanted));
  }
  reject(fmt::format("{} must be {}, not {}{}", label_, wanted, in_quotes(node_->text), hint));
}

std::string Setting::text(std::string_view wanted) const {
  std::string spaced = node_->text;
  replace_all(spaced, kNoBreakSpace, " ");
  const std::string_view trimmed = trim(spaced);
  if (trimmed.empty()) reject_as_not(wanted);
  return std::string(trimmed);
}

std::string Setting::exact_text() const {
  if (node_->kind != YamlNode::Kind::text)
    reject_as_not("text, in quotes if it is \"\" or \"null\"");
  return node_->text;
}

std::int64_t Setting::whole(std::int64_t least, std::int64_t most) const {
  const std::string wanted = most == INT64_MAX ? fmt::format("a whole number of at least {}", least)
                                               : fmt::format("a whole number from {} to {}",
                                                             with_commas(least), with_commas(most));
  std::string digits = text(wanted);
  if (is_grouped(digits, '.')) {
    reject_as_not(wanted, "; the point could mark decimals or thousands, so leave it out");
  }
  for (const char separator : {',', ' '}) {
    if (is_grouped(digits, separator)) std::erase(digits, separator);
  }
  // Exactly, since a double cannot hold every 64-bit number.
  if (const auto exact = parse_number<std::int64_t>(digits)) {
    if (*exact < least || *exact > most) reject_as_not(wanted);
    return *exact;
  }
  const auto number = parse_decimal(digits);
  if (!number || *number != std::floor(*number) || *number < static_cast<double>(least) ||
      *number > std::min(static_cast<double>(most), 0x1p62)) {
    reject_as_not(wanted);
  }
  return static_cast<std::int64_t>(*number);
}

double Setting::real(double least, double most) const {
  const std::string wanted = fmt::format("a number from {} to {}", least, most);
  const std::string digits = text(wanted);
  const auto number = parse_decimal(digits);
  if (!number || *number < least || *number > most) {
    const bool comma = digits.find(',') != std::string::npos;
    reject_as_not(wanted, comma ? "; write it without a comma, with a point for decimals" : "");
  }
  return *number;
}

bool Setting::flag() const {
  const auto flag = parse_flag(node_->text);
  if (!flag) reject_as_not("true or false");
  return *flag;
}

bool Setting::says_no() const { return !parse_flag(node_->text).value_or(true); }

std::size_t Setting::choice(const std::vector<std::string>& words) const {
  const std::string word = text(alternatives(words));
  const auto found = find_word(words, word);
  if (found == words.end()) reject_as_not(alternatives(words), did_you_mean(word, words));
  return static_cast<std::size_t>(found - words.begin());
}

fs::path Setting::path() const {
  const std::string written = text("a path");
  constexpr std::size_t kMostPathBytes = 4096;
  if (written.size() >= kMostPathBytes) reject_as_not("a path of under 4,096 bytes");
  fs::path resolved = resolve_path(source_->folder(), written);
  if (written.find('\\') != std::string::npos &&
      type_of_file(resolved) == fs::file_type::not_found) {
    reject_as_not("a path with / between its folders");
  }
  return resolved;
}

std::vector<Setting> Setting::items() const {
  if (!is_list()) return {*this};
  std::vector<Setting> items;
  items.reserve(node_->children.size());
  for (const auto& child : node_->children) {
    items.emplace_back(*source_, *child.value, "an item of " + label_, child.line);
  }
  return items;
}

std::vector<Setting> Setting::entries(std::string_view wanted) const {
  if (!is_map()) {
    const bool colon = node_->text.find(':') != std::string::npos;
    reject_as_not(wanted, colon ? "; a space must follow each colon" : "");
  }
  std::vector<Setting> entries;
  for (const auto& child : node_->children) {
    entries.emplace_back(*source_, *child.value, child.key, child.line).merged_ = child.merged;
  }
  return entries;
}

Section::Section(const Setting& map, const std::vector<std::string>& keys, const Options& options)
    : map_(map) {
  const std::string wanted =
      keys.size() > 8 ? "lines of 'key: value'" : "a map with " + alternatives(keys);
  for (Setting& entry : map.entries(wanted)) {
    const auto key = find_word(keys, entry.label());
    if (key == keys.end()) {
      const bool is_template = entry.label().starts_with("x-") ||
                               (entry.is_aliased() && did_you_mean(entry.label(), keys).empty());
      if (options.templates && is_template) continue;
      entry.reject(fmt::format("unknown key {} in {}{}", in_quotes(entry.label()), map.label(),
                               advice_on_key(entry.label(), keys, options)));
    }
    entry.label_ = map.source().label(*key);
    if (const auto [first, is_new] = found_.emplace(*key, entry); !is_new && !entry.merged_) {
      entry.reject(fmt::format("'{}' is given twice, first on line {}; keep one", *key,
                               first->second.line()));
    }
  }
}

void Section::inherit(const Section& defaults, const std::vector<std::string>& keys) {
  for (const std::string& key : keys) {
    if (const auto* setting = defaults.find(key)) found_.emplace(key, *setting);
  }
}

const Setting* Section::find(const std::string& key) const {
  const auto found = found_.find(key);
  return found == found_.end() ? nullptr : &found->second;
}

const Setting& Section::require(const std::string& key) const {
  const Setting* setting = find(key);
  if (setting == nullptr) map_.reject(fmt::format("{} needs '{}:'", map_.label(), key));
  return *setting;
}

}  // namespace congkak::arena
