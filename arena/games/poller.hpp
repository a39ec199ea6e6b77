#pragma once

#include <chrono>
#include <functional>
#include <stop_token>
#include <vector>

#include "arena/common/descriptor.hpp"

namespace congkak::arena {

using Clock = std::chrono::steady_clock;

/// Waits for all the pipes of one court at once, so that no bot is ever blocked on its output.
class Poller {
 public:
  using Handler = std::function<void()>;

  /// Once a stop is requested, wait() throws Interrupted.
  explicit Poller(const std::stop_token& stop = {});

  /// The handler must stay where it is until forget().
  void watch(int fd, const Handler& on_readable);
  void watch_for_room(int fd, const Handler& on_writable);
  void forget(int fd);

  /// An alarm goes off once. Setting it again moves it.
  void set_alarm(Clock::time_point when, const Handler& on_alarm);
  void cancel_alarm(const Handler& on_alarm);

  /// Waits until a handler is due, and calls those that are: pipes first, then alarms.
  void wait();
  /// Calls wait() until this much time has passed.
  void sleep(Clock::duration time);

 private:
  struct Alarm {
    Clock::time_point when;
    const Handler* handler;
  };

  void add(int fd, unsigned events, const Handler& handler);

  Descriptor epoll_;
  Descriptor stop_event_;
  Handler on_stop_;
  std::stop_callback<Handler> signal_stop_event_;
  std::vector<Alarm> alarms_;
};

}  // namespace congkak::arena
