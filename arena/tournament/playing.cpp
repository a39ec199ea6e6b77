#include "arena/tournament/playing.hpp"

#include "arena/tournament/worker_pool.hpp"

namespace congkak::arena {
namespace {

/// A `kill -9` loses only the games finished within this interval, which are then played again.
constexpr std::chrono::milliseconds kCommitEvery{200};

}  // namespace

bool play_queue(const Plan& plan, GameFactory& factory, GameQueue& queue,
                const std::stop_token& stop, RunObserver& observer,
                const std::function<NextStep(const FinishedGames&)>& store) {
  WorkerPool workers(plan, factory, queue, observer);
  const std::stop_callback on_stop(stop, [&] { workers.abandon(); });
  std::size_t dropped = 0;
  while (true) {
    FinishedGames finished = queue.collect(kCommitEvery);
    if (finished.error) workers.abandon();
    // A shutdown signals the bots too, so faults seen after a stop are dropped, not scored.
    if (stop.stop_requested()) dropped += std::erase_if(finished.games, ended_in_fault);
    for (const auto& warning : factory.take_warnings()) observer.on_warning(warning);
    factory.check_unchanged();
    const NextStep next = store(finished);
    if (finished.last && finished.error) std::rethrow_exception(finished.error);
    if (finished.last) return queue.is_exhausted() && dropped == 0;
    if (next == NextStep::finish_games_in_play) queue.close();
    if (next == NextStep::drop_games_in_play) workers.abandon();
  }
}

}  // namespace congkak::arena
