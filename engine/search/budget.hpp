#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <utility>

namespace congkak::search {

using Clock = std::chrono::steady_clock;

inline constexpr std::uint64_t kNoNodeLimit = std::numeric_limits<std::uint64_t>::max();

struct Limits {
  std::uint64_t nodes = kNoNodeLimit;
  std::optional<Clock::time_point> deadline;
};

/// Counts the nodes of one thread's search and says when it must stop. A node is one expansion of a
/// position, so a position that is searched twice counts twice.
class Budget {
 public:
  /// `must_stop` is polled with the number of nodes so far.
  explicit Budget(const Limits& limits = {}, std::function<bool(std::uint64_t)> must_stop = {})
      : limits_(limits), must_stop_(std::move(must_stop)) {}

  /// Counts one node, or returns false at a limit. Only the end of a Ration can undo that.
  bool spend() {
    if (nodes_ >= next_check_ && !check_limits()) return false;
    ++nodes_;
    return true;
  }

  bool exhausted() const { return exhausted_; }
  std::uint64_t nodes() const { return nodes_; }

  /// A scope guard that tightens a budget's limits, and restores them when it is destroyed.
  class Ration {
   public:
    /// At most `nodes` more.
    Ration(Budget& budget, std::uint64_t nodes);
    /// A share, below 1, of the nodes and the time that are left.
    Ration(Budget& budget, double share);
    ~Ration();
    Ration(const Ration&) = delete;
    Ration& operator=(const Ration&) = delete;

   private:
    Budget& budget_;
    Limits outer_;
  };

 private:
  bool check_limits();

  Limits limits_;
  std::function<bool(std::uint64_t)> must_stop_;
  std::uint64_t nodes_ = 0;
  std::uint64_t next_check_ = 0;
  bool exhausted_ = false;
};

}  // namespace congkak::search
