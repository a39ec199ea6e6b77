#pragma once

#include <deque>
#include <mutex>
#include <string>

namespace congkak::arena {

/// Counts what each of many askers has done lately. Any thread may use it.
class Throttle {
 public:
  /// `what` completes "too many ...".
  Throttle(std::size_t most, std::int64_t seconds, std::string what)
      : most_(most), seconds_(seconds), what_(std::move(what)) {}

  /// Throws HttpError (429) if the asker has had its share.
  void require_room(const std::string& asker);
  /// An `item` that is counted already, such as the same stale cookie, is not counted again.
  void count(const std::string& asker, const std::string& item = "");

 private:
  struct Deed {
    std::int64_t time;
    std::string asker;
    std::string item;
  };

  void forget_old();

  std::size_t most_;
  std::int64_t seconds_;
  std::string what_;
  std::mutex mutex_;
  std::deque<Deed> deeds_;
};

[[noreturn]] void refuse_for_now(const std::string& message, std::int64_t seconds);

}  // namespace congkak::arena
