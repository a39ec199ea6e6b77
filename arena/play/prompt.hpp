#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/rules/state.hpp"

namespace congkak::arena {

/// What a person wants to do on their turn.
struct Wish {
  enum class Kind : std::uint8_t { hole, undo, quit };

  Kind kind = Kind::quit;
  int hole = 0;  ///< Legal.
};

/// Asks on standard input and output.
class Prompt {
 public:
  /// Asks until the answer makes sense. The end of input is `quit`. Throws Interrupted.
  Wish ask(const State& state, Seat seat);

 private:
  std::optional<std::string> read_line();

  std::string typed_;
};

}  // namespace congkak::arena
