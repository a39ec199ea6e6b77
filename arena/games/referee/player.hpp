#pragma once

#include <chrono>
#include <optional>

#include "arena/games/referee/referee.hpp"

namespace congkak::arena {

/// Whoever sits in a seat of one game: a process, a person or a test.
class Player {
 public:
  virtual ~Player() = default;

  /// Gets ready for a game, or fails to.
  virtual std::optional<Fault> prepare() = 0;
  virtual void begin(const protocol::GameStart& start) = 0;
  /// Returns at once, so that both players can think together.
  virtual void ask(const protocol::Request& request, std::chrono::microseconds allowance) = 0;
  /// The reply to the last request.
  virtual Reply await() = 0;
  virtual void end(const protocol::GameEnd& end) = 0;
};

/// How a blind choice is asked for: one after the other where the bots would share a core.
enum class Asking : std::uint8_t { at_once, in_turn };

GameRecord play_game(GameSetup setup, PerSeat<Player*> players, Asking asking);

}  // namespace congkak::arena
