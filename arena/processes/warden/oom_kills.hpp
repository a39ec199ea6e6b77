#pragma once

#include <chrono>

namespace congkak::warden {

/// Notices when the kernel kills a process because the machine, or a control group, is out of
/// memory. The kernel does not say which process that was.
class OomKills {
 public:
  OomKills() : older_(count()), newer_(older_) {}

  /// Call this often. It forgets the kills of more than a few seconds ago.
  void forget_old();
  bool any() const { return count() != older_; }

 private:
  static long count();

  long older_;
  long newer_;
  std::chrono::steady_clock::time_point newer_at_ = std::chrono::steady_clock::now();
};

}  // namespace congkak::warden
