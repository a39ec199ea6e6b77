#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "engine/protocol/messages.hpp"
#include "engine/rules/random.hpp"

/// All that a C++ bot needs: derive from Bot, and return kit::run(...) from main.
namespace congkak::kit {

/// What lasts for one game.
struct Table {
  protocol::GameStart game;
  Random random;  ///< Seeded from the game, so that a tournament can be repeated.
};

struct Choice {
  int hole = 0;
  std::string info;  ///< Optional fields to keep with the game, such as "depth=9 score=12".
};

class Bot {
 public:
  virtual ~Bot() = default;

  /// Picks one of `request.state.legal(request.seat)`.
  virtual Choice choose(const protocol::Request& request, Table& table) = 0;
};

/// Speaks the protocol on standard input and output until `quit`. Returns the exit status.
int run(Bot& bot, std::string_view name);

/// How long to think: most of `ms`, or on a clock a share that lasts the game.
std::chrono::microseconds thinking_time(const protocol::Request& request);

}  // namespace congkak::kit
