#include "engine/rules/rules.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "engine/rules/text.hpp"

namespace congkak {
namespace {

struct Preset {
  std::string_view name;
  Rules rules;
  /// Whether `to_string` writes the name. Stored games need a spelling that never changes its
  /// meaning, and `open` may come to mean another game once this one is solved.
  bool is_permanent = true;
};

constexpr std::array<Preset, 5> kPresets{{
    {"standard", {}},
    {"alternating", {.opening = Opening::sequential, .capture = Capture::opposite}},
    {"langkawi", {.capture = Capture::always}},
    {"kalah",
     {.holes = 6,
      .seeds = 4,
      .opening = Opening::sequential,
      .end = RoundEnd::side_empty,
      .relay = false}},
    {"open", {.holes = 10, .seeds = 5, .lap = true}, false},
}};

// In the order of the enumerators.
constexpr std::array<std::string_view, 2> kOpenings{"simultaneous", "sequential"};
constexpr std::array<std::string_view, 3> kCaptures{"both", "opposite", "always"};
constexpr std::array<std::string_view, 2> kNoYes{"no", "yes"};
constexpr std::array<std::string_view, 3> kEnds{"board_empty", "side_empty", "mover_empty"};

std::string one_of(std::span<const std::string_view> words) {
  std::string list;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) list += i + 1 == words.size() ? " or " : ", ";
    list += words[i];
  }
  return list;
}

std::uint8_t rule_number(const std::string& key, std::string_view value, int least, int most) {
  const auto number = parse_number(value);
  if (!number || *number < least || *number > most) {
    throw ParseError(key + " must be a whole number from " + std::to_string(least) + " to " +
                     std::to_string(most) + ", not " + in_quotes(value));
  }
  return static_cast<std::uint8_t>(*number);
}

template <typename T>
T rule_word(const std::string& key, std::string_view value,
            std::span<const std::string_view> words) {
  std::string word = lowercase(value);
  std::ranges::replace(word, '-', '_');
  std::ranges::replace(word, ' ', '_');
  if (word == "true" || word == "on") word = "yes";
  if (word == "false" || word == "off") word = "no";
  const auto found = std::ranges::find(words, word);
  if (found == words.end()) {
    throw ParseError(key + " must be " + one_of(words) + ", not " + in_quotes(value));
  }
  return static_cast<T>(found - words.begin());
}

[[noreturn]] void reject_rule_key(std::string_view key) {
  throw ParseError("unknown rule " + in_quotes(key) + "; use " + one_of(kRuleKeys));
}

}  // namespace

Rules preset_rules(std::string_view name) {
  const auto* preset = std::ranges::find(kPresets, lowercase(name), &Preset::name);
  if (preset == kPresets.end()) {
    std::array<std::string_view, kPresets.size()> names;
    std::ranges::transform(kPresets, names.begin(), &Preset::name);
    throw ParseError("unknown preset " + in_quotes(name) + "; use " + one_of(names) +
                     ", or changes such as holes=5,seeds=4");
  }
  return preset->rules;
}

void set_rule(Rules& rules, std::string_view key, std::string_view value) {
  const std::string name = lowercase(key);
  if (name == "holes") {
    rules.holes = rule_number(name, value, 2, kMaxHoles);
  } else if (name == "seeds") {
    rules.seeds = rule_number(name, value, 1, 12);
  } else if (name == "opening") {
    rules.opening = rule_word<Opening>(name, value, kOpenings);
  } else if (name == "capture") {
    rules.capture = rule_word<Capture>(name, value, kCaptures);
  } else if (name == "lap") {
    rules.lap = rule_word<bool>(name, value, kNoYes);
  } else if (name == "end") {
    rules.end = rule_word<RoundEnd>(name, value, kEnds);
  } else if (name == "rounds") {
    rules.rounds = rule_number(name, value, 1, 99);
  } else if (name == "relay") {
    rules.relay = rule_word<bool>(name, value, kNoYes);
  } else {
    reject_rule_key(key);
  }
}

Rules parse_rules(std::string_view text) {
  Rules rules;
  std::vector<std::string> seen;
  const auto parts = split(text, ",");
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const auto equals = parts[i].find('=');
    if (equals == std::string_view::npos) {
      if (i > 0) {
        throw ParseError("expected KEY=VALUE, not " + in_quotes(parts[i]) +
                         "; a preset comes first, as in langkawi,lap=yes");
      }
      rules = preset_rules(parts[i]);
      continue;
    }
    const std::string key = lowercase(trim(parts[i].substr(0, equals)));
    if (std::ranges::count(seen, key) > 0) throw ParseError("the rule " + key + " is given twice");
    set_rule(rules, key, trim(parts[i].substr(equals + 1)));
    seen.push_back(key);
  }
  return rules;
}

std::string rule_value(const Rules& rules, std::string_view key) {
  const auto word = [](const auto& words, auto value) {
    return std::string(words[static_cast<std::size_t>(value)]);
  };
  if (key == "holes") return std::to_string(rules.holes);
  if (key == "seeds") return std::to_string(rules.seeds);
  if (key == "opening") return word(kOpenings, rules.opening);
  if (key == "capture") return word(kCaptures, rules.capture);
  if (key == "lap") return word(kNoYes, rules.lap);
  if (key == "end") return word(kEnds, rules.end);
  if (key == "rounds") return std::to_string(rules.rounds);
  if (key == "relay") return word(kNoYes, rules.relay);
  reject_rule_key(key);
}

std::string to_string(const Rules& rules) {
  const auto* preset = std::ranges::find(kPresets, rules, &Preset::rules);
  if (preset != kPresets.end() && preset->is_permanent) return std::string(preset->name);
  std::string text;
  for (const auto key : kRuleKeys) {
    const std::string value = rule_value(rules, key);
    if (value == rule_value(Rules{}, key)) continue;
    if (!text.empty()) text += ',';
    text.append(key).append("=").append(value);
  }
  return text;
}

}  // namespace congkak
