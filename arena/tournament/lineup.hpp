#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <vector>

#include "arena/referee/referee.hpp"
#include "arena/schedule/openings.hpp"
#include "arena/standings/field.hpp"
#include "arena/table/contestant.hpp"
#include "arena/tournament/plan.hpp"

namespace congkak::arena {

/// Turns a game's key into its bots, seeds and opening. Any table may ask.
class Lineup {
 public:
  Lineup(const Plan& plan, const Field& field);

  GameSetup setup_for(const GameKey& key) const;
  Contestant& contestant(int bot) { return contestants_[bot]; }

  /// Throws Failure if a bot's files have changed. It looks only as often as costs next to nothing.
  void check_unchanged();

 private:
  const TournamentSpec& spec_;
  Openings openings_;
  std::deque<Contestant> contestants_;  ///< In the field's order.
  std::chrono::steady_clock::time_point next_check_;
};

}  // namespace congkak::arena
