#pragma once

#include <chrono>
#include <map>
#include <vector>

#include "arena/processes/tree.hpp"

// What the kernel's scheduler has given to a process tree, and what it could give.
namespace congkak::arena {

/// What a process tree got between two readings.
struct CpuUse {
  std::chrono::nanoseconds ran{};  ///< All its threads and processes together.
  /// How long it wanted a core and had none. A tree is promised one core, so the time that its
  /// threads wait for each other does not count.
  std::chrono::nanoseconds waited{};
  /// The part of `ran` by threads that have ended. The kernel has forgotten how long they waited.
  std::chrono::nanoseconds ran_by_ended{};
};

/// The scheduler's counters for a process tree at one moment.
class CpuReading {
 public:
  /// Of a tree that has not run yet.
  CpuReading() = default;
  /// The counters of a thread are exact only while it neither runs nor waits for a core.
  explicit CpuReading(const std::vector<TreeMember>& tree);

  CpuUse since(const CpuReading& earlier) const;

 private:
  struct Thread {
    std::chrono::nanoseconds ran{};
    std::chrono::nanoseconds waited{};
  };

  std::chrono::nanoseconds ran_{};
  std::map<int, Thread> threads_;
};

/// Whether a thread of the tree is running, or waiting for a core.
bool is_runnable(const std::vector<TreeMember>& tree);

/// How long the calling thread has run.
std::chrono::nanoseconds thread_cpu_time();

/// The share of one core, from 0 to 1, that a busy thread now gets on the cores of process `pid`.
/// The calling thread finds that out by being busy there for 30 ms.
double free_share_of_core(int pid);

}  // namespace congkak::arena
