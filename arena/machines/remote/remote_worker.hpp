#pragma once

#include <thread>

#include "arena/machines/remote/conversation.hpp"

namespace congkak::arena {

/// One worker of a pool, through all its starts: a thread that starts it while there are games for
/// it, starts it again after trouble, and ends it when the pool rests.
class RemoteWorker {
 public:
  /// `task` counts the workers of one item, from 0.
  RemoteWorker(Dispatcher& dispatcher, MachineSpec machine, int task);
  ~RemoteWorker();
  RemoteWorker(const RemoteWorker&) = delete;
  RemoteWorker& operator=(const RemoteWorker&) = delete;

  void request_stop() { stop_.request_stop(); }
  bool is_for(const MachineSpec& machine, int task) const {
    return machine_ == machine && task_ == task;
  }

  /// Whether this many games are more than the item's earlier workers can play at once.
  bool is_needed_for(std::int64_t games) const {
    return games > std::int64_t{2} * task_ * machine_.cores.value_or(1);
  }
  /// Why a run should not wait for it: it refuses the games that are left, or it keeps failing and
  /// has never played.
  std::optional<std::string> why_hopeless(const PooledRun& run) const;

 private:
  void work();
  void start_and_play();
  std::optional<MachineFacts> await_greeting(WorkerLink& link);
  void play(WorkerLink& link, const MachineFacts& facts);
  void note_loss(const WorkerLink::Loss& loss);
  void set_hopeless(std::optional<std::string> reason);
  /// Whether the runs need it. To start, one of them must have a game waiting.
  bool is_wanted(bool to_start);
  /// Whether it has not been wanted for a while.
  bool should_rest();
  void show(const std::string& state, int cores = 0, double speed = 0);
  void sleep(Clock::duration time);

  Dispatcher& dispatcher_;
  const MachineSpec machine_;
  const int task_;
  std::string name_;
  std::string host_;  ///< Where it last ran.
  RefusalsByRun refusals_;
  Clock::time_point wanted_at_;
  int failures_in_a_row_ = 0;
  bool has_ever_played_ = false;

  mutable std::mutex mutex_;
  std::optional<std::string> hopeless_;
  std::map<std::int64_t, std::string> blocked_;  ///< See Conversation::blocked().

  std::stop_source stop_;
  Doorbell doorbell_;
  std::jthread thread_;
};

}  // namespace congkak::arena
