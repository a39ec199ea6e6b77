#pragma once

#include <stop_token>
#include <thread>
#include <vector>

#include "arena/games/worker.hpp"
#include "arena/tournament/game_factory.hpp"
#include "arena/tournament/game_queue.hpp"
#include "arena/tournament/observer.hpp"

namespace congkak::arena {

/// The workers of a run, each on its own thread, playing what the queue hands out.
class WorkerPool {
 public:
  WorkerPool(const Plan& plan, GameFactory& factory, GameQueue& queue, const RunObserver& observer);
  ~WorkerPool();
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;

  /// Drops the games in progress and kills their bots.
  void abandon();

 private:
  void run_worker(const WorkerOptions& options);

  GameFactory& factory_;
  GameQueue& queue_;
  std::stop_source abandoned_;
  std::vector<std::jthread> threads_;
};

}  // namespace congkak::arena
