#include "arena/games/poller.hpp"

#include <sys/epoll.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "arena/common/errors.hpp"

namespace congkak::arena {

Poller::Poller(const std::stop_token& stop)
    : epoll_(epoll_create1(EPOLL_CLOEXEC)),
      stop_event_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)),
      on_stop_([] { throw Interrupted(); }),
      signal_stop_event_(stop, [this] { eventfd_write(stop_event_.get(), 1); }) {
  if (!epoll_ || !stop_event_) throw Failure(with_errno("cannot make an epoll instance"));
  watch(stop_event_.get(), on_stop_);
}

void Poller::watch(int fd, const Handler& on_readable) { add(fd, EPOLLIN, on_readable); }

void Poller::watch_for_room(int fd, const Handler& on_writable) { add(fd, EPOLLOUT, on_writable); }

void Poller::add(int fd, unsigned events, const Handler& handler) {
  epoll_event event{.events = events, .data = {.ptr = const_cast<Handler*>(&handler)}};
  if (epoll_ctl(epoll_.get(), EPOLL_CTL_ADD, fd, &event) != 0) {
    throw Failure(with_errno("cannot watch a bot's pipe"));
  }
}

void Poller::forget(int fd) { epoll_ctl(epoll_.get(), EPOLL_CTL_DEL, fd, nullptr); }

void Poller::set_alarm(Clock::time_point when, const Handler& on_alarm) {
  cancel_alarm(on_alarm);
  alarms_.push_back({when, &on_alarm});
}

void Poller::cancel_alarm(const Handler& on_alarm) {
  std::erase_if(alarms_, [&](const Alarm& alarm) { return alarm.handler == &on_alarm; });
}

void Poller::sleep(Clock::duration time) {
  static const Handler wake = [] {};
  const auto until = Clock::now() + time;
  set_alarm(until, wake);
  while (Clock::now() < until) wait();
  cancel_alarm(wake);
}

void Poller::wait() {
  const auto now = Clock::now();
  auto until = now + std::chrono::minutes(1);
  for (const Alarm& alarm : alarms_) until = std::min(until, std::max(now, alarm.when));
  const auto ms = std::chrono::ceil<std::chrono::milliseconds>(until - now).count();

  std::array<epoll_event, 16> events;
  const int count = epoll_wait(epoll_.get(), events.data(), events.size(), static_cast<int>(ms));
  if (count < 0 && errno != EINTR) throw Failure(with_errno("cannot wait for the bots"));
  for (int i = 0; i < count; ++i) (*static_cast<const Handler*>(events[i].data.ptr))();

  const auto due =
      std::ranges::find_if(alarms_, [&](const Alarm& alarm) { return alarm.when <= now; });
  if (due == alarms_.end()) return;
  const Handler& on_alarm = *due->handler;
  alarms_.erase(due);
  on_alarm();
}

}  // namespace congkak::arena
