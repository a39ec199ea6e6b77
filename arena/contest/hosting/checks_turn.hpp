#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>

#include "arena/machines/turn_lock.hpp"
#include "arena/processes/child.hpp"

namespace congkak::arena {

/// On a host with one core, all running checks take one turn on it together, while games wait. A
/// build can take minutes, so builds are suspended now and then to let the games have a turn.
class ChecksTurn {
 public:
  /// If `core` is null, games have cores of their own, and this does nothing.
  explicit ChecksTurn(TurnLock* core) : core_(core) {}

  /// A check holds this from its start to its end.
  void lock();
  void unlock();

  /// A check calls this several times a second while it builds. Once the turn is over, and all
  /// checks are building, it returns only after the others that wait for the core have had it.
  void give_way(Child& build);

 private:
  using Time = std::chrono::steady_clock;

  TurnLock* core_;
  std::mutex mutex_;
  std::condition_variable turn_renewed_;
  int checks_ = 0;
  int suspended_ = 0;
  Time::time_point ends_at_;
};

}  // namespace congkak::arena
