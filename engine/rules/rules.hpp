#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace congkak {

inline constexpr int kMaxHoles = 10;

enum class Opening : std::uint8_t { simultaneous, sequential };
enum class Capture : std::uint8_t { both, opposite, always };
enum class RoundEnd : std::uint8_t { board_empty, side_empty, mover_empty };

/// What a player aims for: the game, or as many seeds as possible.
enum class Goal : std::uint8_t { win, seeds };

/// The options of docs/rules.md. The defaults are the preset `standard`.
struct Rules {
  std::uint8_t holes = 7;
  std::uint8_t seeds = 7;
  Opening opening = Opening::simultaneous;
  Capture capture = Capture::both;
  bool lap = false;
  RoundEnd end = RoundEnd::board_empty;
  std::uint8_t rounds = 1;
  bool relay = true;

  bool operator==(const Rules&) const = default;
};

inline constexpr std::array<std::string_view, 8> kRuleKeys{"holes", "seeds", "opening", "capture",
                                                           "lap",   "end",   "rounds",  "relay"};

/// These three throw ParseError, and ignore case.
Rules preset_rules(std::string_view name);
void set_rule(Rules& rules, std::string_view key, std::string_view value);
/// A preset, changes, or both: `standard`, `holes=5,seeds=4`, `langkawi,lap=yes`.
Rules parse_rules(std::string_view text);

/// The value of one of kRuleKeys, as set_rule reads it.
std::string rule_value(const Rules& rules, std::string_view key);

/// One spelling for each set of rules: a preset's name, or the changes from `standard`. The
/// preset `open` is always written as changes.
std::string to_string(const Rules& rules);

constexpr std::string_view to_string(Goal goal) { return goal == Goal::win ? "win" : "seeds"; }

}  // namespace congkak
