#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/state.hpp"

namespace congkak {

std::string_view to_string(Turn turn);
std::string_view to_string(Phase phase);
/// `1+3`, `s4` or `n-`.
std::string to_string(Step step);
std::string to_string(std::span<const Step> steps, char separator = ' ');
/// A cell as `s3`, `n5` or `home`.
std::string cell_name(const State& state, int cell);

/// Steps separated by spaces or commas. Throws ParseError.
std::vector<Step> parse_steps(std::string_view text);

/// A game so far.
struct Game {
  State state;
  std::vector<Step> log;  ///< With the passes.

  /// Plays a legal step that is not a pass.
  void play(Step step);
};

/// Plays `steps`, in which passes may be left out. Throws ParseError naming the first wrong one.
Game replay(const State& start, std::span<const Step> steps);

/// `7,7,7,7,7,7,7/0/7,7,7,7,7,7,7/0/both`. It leaves out a hand in flight and the round.
std::string to_position(const State& state);

/// The same with what that leaves out, as in `.../south/hand=9/next=s3/round=2/burnt=n1,n2`.
std::string to_full_position(const State& state);

/// Reads both. The rows must have `rules.holes` holes, and the board at most 255 seeds. A chooser
/// without seeds passes at once. Throws ParseError.
State parse_position(const Rules& rules, std::string_view text);

/// Steps, and where they start.
struct StepLine {
  std::string position;  ///< Empty for the start of a game.
  std::vector<Step> steps;

  bool operator==(const StepLine&) const = default;
};

/// Steps as parse_steps reads them, after a position if the text begins with one. Throws
/// ParseError.
StepLine parse_step_line(const Rules& rules, std::string_view text);
std::string to_string(const StepLine& line);

/// The state that a StepLine with this position starts from. Throws ParseError.
State start_at(const Rules& rules, std::string_view position);

}  // namespace congkak
