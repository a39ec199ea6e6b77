#pragma once

#include <future>
#include <memory>
#include <mutex>
#include <vector>

#include "arena/common/model/machine_spec.hpp"
#include "arena/machines/local_machine.hpp"

namespace congkak::arena {

class RemoteWorker;

/// The machines that play games: this one, and workers. Any number of runs share them, pair by
/// pair. Workers are started while there are games for them, and given back when there are none.
/// Any thread may call it.
class Pool {
 public:
  /// `cores` are those that the item `local` may use.
  Pool(std::vector<int> cores, int usable_cores, TurnLock* core_turns = nullptr);
  /// On the cores that the calling thread may use.
  Pool();
  ~Pool();
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  /// Machines that were in the last list go on undisturbed. The item `local` plays `local_games` at
  /// once. Only one thread may call this.
  void set_machines(const std::vector<MachineSpec>& machines, int local_games);
  bool has_workers() const;

  MachineLog& log() { return dispatcher_.log; }

  /// A run's stay in the pool. Its end drops the games in play, and waits until no machine uses the
  /// feed any more.
  class Stay {
   public:
    Stay(Pool& pool, GameFeed& feed, RunTerms terms, std::int64_t games_left = kOpenEnded);
    ~Stay();
    Stay(const Stay&) = delete;
    Stay& operator=(const Stay&) = delete;

    PooledRun& run() { return run_; }
    /// Throws Failure, with each machine's reason, if none can be expected to play this run.
    void require_machine() const;

   private:
    Pool& pool_;
    PooledRun run_;
    std::future<void> released_;
  };

 private:
  Dispatcher dispatcher_;
  LocalOptions local_options_;
  mutable std::mutex mutex_;
  std::unique_ptr<LocalMachine> local_;
  std::vector<std::unique_ptr<RemoteWorker>> workers_;
  bool is_changing_ = false;
};

}  // namespace congkak::arena
