#pragma once

#include <chrono>
#include <functional>
#include <vector>

#include "arena/base/descriptor.hpp"

namespace congkak::arena {

using Clock = std::chrono::steady_clock;

/// Rung from one thread, it ends the waits of all others.
class StopBell {
 public:
  StopBell();
  void ring();
  int fd() const { return event_.get(); }

 private:
  Descriptor event_;
};

/// Waits for all the pipes of one table at once, so that no bot is ever blocked on its output.
class Poller {
 public:
  using Handler = std::function<void()>;

  /// Once `bell` has rung, wait() throws Interrupted.
  explicit Poller(const StopBell* bell = nullptr);

  /// The handler must stay where it is until forget().
  void watch(int fd, const Handler& on_readable);
  void watch_for_room(int fd, const Handler& on_writable);
  void forget(int fd);

  /// An alarm goes off once. Setting it again moves it.
  void set_alarm(Clock::time_point when, const Handler& on_alarm);
  void cancel_alarm(const Handler& on_alarm);

  /// Waits until a handler is due, and calls those that are: pipes first, then alarms.
  void wait();

 private:
  struct Alarm {
    Clock::time_point when;
    const Handler* handler;
  };

  void add(int fd, unsigned events, const Handler& handler);

  Descriptor epoll_;
  Handler on_bell_;
  std::vector<Alarm> alarms_;
};

}  // namespace congkak::arena
