#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <mutex>
#include <vector>

#include "arena/games/bot.hpp"
#include "arena/games/referee/referee.hpp"
#include "arena/tournament/openings.hpp"
#include "arena/tournament/plan.hpp"
#include "arena/tournament/standings/active_entries.hpp"

namespace congkak::arena {

/// Turns a game's key into its bots, seeds and opening. Any worker may ask.
class GameFactory {
 public:
  /// Gives the options that differ from game to game. It is asked as the game begins.
  using GameOptions = std::function<PerSeat<BotOptions>(const GameKey&)>;

  GameFactory(const Plan& plan, const ActiveEntries& active, GameOptions options = {});

  GameSetup setup_for(const GameKey& key) const;
  Bot& bot(int index) { return bots_[index]; }

  /// Throws Failure if a bot's files have changed. Calls are skipped so that checking takes at most
  /// 0.5% of the time.
  void check_unchanged();

  /// What the workers have noticed about the bots since the last call.
  std::vector<std::string> take_warnings();

 private:
  const TournamentSpec& spec_;
  Openings openings_;
  GameOptions options_;
  std::deque<Bot> bots_;  ///< In the order of ActiveEntries.
  std::chrono::steady_clock::time_point next_check_;
  std::mutex mutex_;
  std::vector<std::string> warnings_;
};

}  // namespace congkak::arena
