#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace congkak::arena {

/// A mutex that serves its waiters in the order in which they came. With std::mutex, a thread that
/// locks again at once can keep the others out for ever.
class TurnLock {
 public:
  void lock() {
    std::unique_lock lock(mutex_);
    turn_ended_.wait(lock, [this, ticket = next_ticket_++] { return ticket == served_; });
  }
  void unlock() {
    const std::lock_guard lock(mutex_);
    ++served_;
    turn_ended_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable turn_ended_;
  std::uint64_t next_ticket_ = 0;
  std::uint64_t served_ = 0;
};

}  // namespace congkak::arena
