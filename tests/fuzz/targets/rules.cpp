// The input is a set of rules.

#include "tests/fuzz/targets/fuzz.hpp"

void congkak::fuzz::try_input(std::string_view input) {
  const Rules rules = parse_rules(input);
  require(parse_rules(to_string(rules)) == rules, "rules read back as written");
  play_on(State(rules));
}
