#pragma once

#include <cstdint>
#include <mutex>
#include <set>

namespace congkak::arena {

/// The requests that have begun to reach the server and have no answer yet. An upload among them is
/// not in the database, but may have been on time. Any thread may use this.
class PendingRequests {
 public:
  /// One request, which is pending for as long as this object lives.
  class Request {
   public:
    Request(PendingRequests& all, std::int64_t begun) : all_(all), begun_(begun) {
      const std::lock_guard lock(all_.mutex_);
      all_.begun_.insert(begun_);
    }
    ~Request() {
      const std::lock_guard lock(all_.mutex_);
      all_.begun_.erase(all_.begun_.find(begun_));
    }
    Request(const Request&) = delete;
    Request& operator=(const Request&) = delete;

   private:
    PendingRequests& all_;
    std::int64_t begun_;
  };

  bool any_begun_by(std::int64_t unix_time) const {
    const std::lock_guard lock(mutex_);
    return !begun_.empty() && *begun_.begin() <= unix_time;
  }

 private:
  mutable std::mutex mutex_;
  std::multiset<std::int64_t> begun_;  ///< Unix times.
};

}  // namespace congkak::arena
