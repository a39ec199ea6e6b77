#pragma once

#include <chrono>
#include <span>
#include <string>
#include <string_view>

#include "engine/protocol/messages.hpp"
#include "engine/rules/random.hpp"

/// All that a C++ bot needs: derive from Bot, and return kit::run(...) from main.
namespace congkak::kit {

/// The state of one game in progress. A bot that plays in batches has several.
struct Table {
  protocol::GameStart game;  ///< With the bot's options: `game.option("tempo", 0.5)`.
  Random random;             ///< Seeded from the game, so that a tournament can be repeated.
};

struct Choice {
  int hole = 0;
  std::string info;  ///< Optional fields to keep with the game, such as "depth=9 score=12".
};

/// A request, and the place for its answer.
struct Question {
  protocol::Request request;
  Table* table = nullptr;
  Choice choice;
};

class Bot {
 public:
  virtual ~Bot() = default;

  /// Picks one of `request.state.legal(request.seat)`.
  virtual Choice choose(const protocol::Request& request, Table& table) = 0;
  /// Answers the requests that came together, by calling choose() for each. Override it where
  /// many positions cost little more than one, as with a neural network.
  virtual void choose_all(std::span<Question> questions);
};

/// Speaks the protocol on standard input and output until `quit`. Returns the exit status.
/// With a `batch` above 1 the bot offers to play that many games at once, so it must keep what it
/// remembers apart by `table.game.table`.
int run(Bot& bot, std::string_view name, int batch = 1);

/// How long to think: most of `ms`, or on a clock a share that lasts the game.
std::chrono::microseconds thinking_time(const protocol::Request& request);

}  // namespace congkak::kit
