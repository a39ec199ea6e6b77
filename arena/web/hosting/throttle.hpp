#pragma once

#include <deque>
#include <mutex>
#include <string>

namespace congkak::arena {

/// Lets each asker, such as an address or a team, do something `most` times in any `seconds`.
/// Any thread may use it.
class Throttle {
 public:
  /// `what` completes "too many ...".
  Throttle(std::size_t most, std::int64_t seconds, std::string what)
      : most_(most), seconds_(seconds), what_(std::move(what)) {}

  /// Throws Denied if the asker has had its share.

  void require_room(const std::string& asker);
  void count(const std::string& asker);

 private:
  struct Event {
    std::int64_t time;
    std::string asker;
  };

  void forget_old();

  std::size_t most_;
  std::int64_t seconds_;
  std::string what_;
  std::mutex mutex_;
  std::deque<Event> events_;
};

}  // namespace congkak::arena
