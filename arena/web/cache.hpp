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
  /// While games come in, a result is kept for five times as long as it took, so that spectators
  /// take little time from the bots.
  template <typename Compute>
  std::shared_ptr<const Result> get(const std::string& key, const Stamp& stamp, Compute compute) {
    Slot& slot = slot_for(key);
    const std::lock_guard lock(slot.mutex);
    const auto start = std::chrono::steady_clock::now();
    if (slot.result && (slot.stamp == stamp.text || (stamp.running && start < slot.keep_until))) {
      return slot.result;
    }
    slot.result = std::make_shared<const Result>(compute());
    slot.stamp = stamp.text;
    const auto end = std::chrono::steady_clock::now();
    slot.keep_until = end + 5 * (end - start);
    return slot.result;
  }

 private:
  struct Slot {
    std::mutex mutex;
    std::shared_ptr<const Result> result;
    std::string stamp;
    std::chrono::steady_clock::time_point keep_until;
  };

  Slot& slot_for(const std::string& key) {
    const std::lock_guard lock(mutex_);
    return slots_[key];
  }

  std::mutex mutex_;
  std::map<std::string, Slot> slots_;
};

}  // namespace congkak::arena
