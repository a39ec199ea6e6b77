#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <vector>

#include "arena/games/bot.hpp"
#include "arena/games/referee/referee.hpp"
#include "arena/tournament/plan.hpp"
#include "arena/tournament/schedule/openings.hpp"
#include "arena/tournament/standings/active_entries.hpp"

namespace congkak::arena {

/// Turns a game's key into its bots, seeds and opening. Any worker may ask.
class GameFactory {
 public:
  GameFactory(const Plan& plan, const ActiveEntries& active);

  GameSetup setup_for(const GameKey& key) const;
  Bot& bot(int bot) { return bots_[bot]; }

  /// Throws Failure if a bot's files have changed. It looks only as often as costs next to nothing.
  void check_unchanged();

 private:
  const TournamentSpec& spec_;
  Openings openings_;
  std::deque<Bot> bots_;  ///< In the active's order.
  std::chrono::steady_clock::time_point next_check_;
};

}  // namespace congkak::arena
