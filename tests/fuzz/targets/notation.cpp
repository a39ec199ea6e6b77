// The input is three lines: rules, a position or nothing, and steps.

#include "engine/rules/notation.hpp"

#include "tests/fuzz/targets/fuzz.hpp"

void congkak::fuzz::try_input(std::string_view input) {
  const auto lines = split(input, "\n");
  if (lines.size() < 3) return;
  const Rules rules = parse_rules(lines[0]);
  const State start = lines[1].empty() ? State(rules) : parse_position(rules, lines[1]);
  if (!start.over())
    require(parse_position(rules, to_full_position(start)) == start, "a position reads back");
  play_on(start);

  const auto steps = parse_steps(lines[2]);
  require(parse_steps(to_string(steps)) == steps, "steps read back as written");
  const Game game = replay(start, steps);
  require(replay(start, game.log).state == game.state, "a log replays to the same state");
}
