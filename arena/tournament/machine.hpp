#pragma once

#include <functional>
#include <stop_token>

#include "arena/tournament/game_queue.hpp"
#include "arena/tournament/observer.hpp"

namespace congkak::arena {

/// Plays games. The driver calls it on a thread of its own. It takes games from the queue, gives
/// back a record for each, and returns when GameQueue::take() has no more. A game and a record are
/// plain values, so it may play them anywhere and in any order; it needs no schedule or database.
///
/// When `drop` is requested, it abandons the games in play and returns. For trouble that is not a
/// bot's fault, it throws Failure. Of the observer, it may call only times_signalled().
using Machine = std::function<void(const Plan& plan, GameQueue& queue, const RunObserver& observer,
                                   const std::stop_token& drop)>;

/// The Machine that plays here: `plan.concurrency` workers, each a thread with its bots' processes,
/// on the cores that the driver's thread may use.
void play_on_this_machine(const Plan& plan, GameQueue& queue, const RunObserver& observer,
                          const std::stop_token& drop);

}  // namespace congkak::arena
