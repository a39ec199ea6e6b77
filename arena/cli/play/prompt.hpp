#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>

#include "engine/rules/state.hpp"

namespace congkak::arena {

/// What a person wants to do on their turn.
struct HumanChoice {
  enum class Kind : std::uint8_t { hole, undo, quit };

  Kind kind = Kind::quit;
  int hole = 0;  ///< Legal.
};

/// Asks on standard input and output.
class Prompt {
 public:
  explicit Prompt(std::stop_token stop) : stop_(std::move(stop)) {}

  /// Asks until the answer makes sense. The end of input is `quit`. Throws Interrupted.
  HumanChoice ask(const State& state, Seat seat);

 private:
  std::optional<std::string> read_line();

  std::stop_token stop_;
  std::string typed_;
};

}  // namespace congkak::arena
