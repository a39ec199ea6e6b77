#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>

#include "arena/tournament/game_factory.hpp"
#include "arena/tournament/game_queue.hpp"
#include "arena/tournament/observer.hpp"

namespace congkak::arena {

enum class NextStep : std::uint8_t { play_on, finish_games_in_play, drop_games_in_play };

/// Has the plan's workers play what the queue hands out, and gives their games to `store` on this
/// thread, several times a second. Returns whether the schedule ran out with every game given.
bool play_queue(const Plan& plan, GameFactory& factory, GameQueue& queue,
                const std::stop_token& stop, RunObserver& observer,
                const std::function<NextStep(const FinishedGames&)>& store);

inline bool ended_in_fault(const GameRecord& game) { return is_fault(game.outcome.reason); }

}  // namespace congkak::arena
