#pragma once

#include <stop_token>

#include "arena/games/process_player.hpp"

namespace congkak::arena {

/// Puts single positions to a bot, each as a game of its own. Failures of the machine are thrown.
class Asker {
 public:
  Asker(const Launch& launch, const TimeControl& time, ProcessPlayer::Options options,
        const std::stop_token& stop);

  /// The request's seat is the game's. The answer may take `allowance`, whatever the request says.
  Reply ask(const protocol::GameStart& start, const protocol::Request& request,
            std::chrono::milliseconds allowance);

 private:
  Bot bot_;
  Poller poller_;
  ProcessPlayer player_;
};

}  // namespace congkak::arena
