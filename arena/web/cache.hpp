#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace congkak::arena {

/// Says whether what was computed from the database still holds.
struct Stamp {
  std::string text;
  bool running = false;  ///< A run is adding games.
};

/// Keeps a costly result until its stamp changes. Threads that want the same one share the work.
template <typename Result>
class Cache {
 public:
  /// While games come in, a result is kept for ten times as long as it took, so that spectators
  /// take little time from the bots, and nobody waits for another thread to renew it.
  template <typename Compute>
  std::shared_ptr<const Result> get(const std::string& key, const Stamp& stamp, Compute compute) {
    Slot& slot = slot_for(key);
    std::unique_lock renewing(slot.renewing, std::try_to_lock);
    if (!renewing) {
      if (auto last = result_in(slot); last && stamp.running) return last;
      renewing.lock();
    }
    const auto start = std::chrono::steady_clock::now();
    if (slot.result && (slot.stamp == stamp.text || (stamp.running && start < slot.keep_until))) {
      return slot.result;
    }
    auto result = std::make_shared<const Result>(compute());
    slot.stamp = stamp.text;
    const auto end = std::chrono::steady_clock::now();
    slot.keep_until = end + 10 * (end - start);
    const std::lock_guard lock(mutex_);
    return slot.result = std::move(result);
  }

 private:
  struct Slot {
    std::mutex renewing;
    std::shared_ptr<const Result> result;  ///< Changed only under `renewing` and `mutex_`.
    std::string stamp;
    std::chrono::steady_clock::time_point keep_until;
  };

  Slot& slot_for(const std::string& key) {
    const std::lock_guard lock(mutex_);
    return slots_[key];
  }

  std::shared_ptr<const Result> result_in(const Slot& slot) {
    const std::lock_guard lock(mutex_);
    return slot.result;
  }

  std::mutex mutex_;
  std::map<std::string, Slot> slots_;
};

}  // namespace congkak::arena
