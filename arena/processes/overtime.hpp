#pragma once

// A program that misses a deadline gets back the time that other work on the machine took from it.
//
// At the deadline it is suspended, and the kernel's counters say how long it waited for a core.
// Sleeping is not waiting, and neither is waiting for its own threads, so neither earns any time.
// A program can fake the counters in one way: with child processes that are never reaped, whose CPU
// time the kernel forgets. So the arena also checks that the cores are busy while the program is
// suspended. A short burst of other work may be over by then, so in each game the counters alone
// are believed for about one answer's time.
//
// Giving the time back is safer than playing the game again, which a bot that is losing could bring
// about on any busy machine.

#include <algorithm>
#include <chrono>
#include <optional>
#include <utility>

#include "arena/processes/child.hpp"
#include "arena/processes/cpu_use.hpp"

namespace congkak::arena {

class Overtime {
 public:
  using Time = std::chrono::steady_clock::time_point;
  using Duration = std::chrono::nanoseconds;

  /// The first period that is measured begins with the program.
  explicit Overtime(Child& child);

  void begin_game();
  /// Begins a new period, except within a game on a clock, where all that was lost so far counts.
  /// Returns whether it took a reading, which it does so rarely that quick games are not slowed.
  bool begin_request(Time now, bool on_clock) {
    extended_to_ = {};
    if (!std::exchange(is_new_game_, false) && on_clock) return false;
    unconfirmed_in_game_ += std::min(period_.spent, period_.unconfirmed);
    period_ = {};
    if (now < next_reading_) return false;
    take_baseline();
    return true;
  }
  /// An answer has come this long after its allowance.
  void spend(Duration time) { period_.spent += time; }

  /// Call when an answer that had `allowance` from `asked` is overdue. Returns a later deadline, or
  /// nothing if the program has had all its time. Throws MachineBusy if it gets so little of a core
  /// that waiting on makes no sense.
  std::optional<Time> extend(Time asked, Duration allowance);

  /// In this period. It may include a few quick answers just before.
  CpuUse use() const { return CpuReading(child_.tree()).since(baseline_); }

 private:
  struct Period {
    Duration spent{};      ///< By earlier answers, on a clock.
    Duration suspended{};  ///< By extend().
    Duration stalled{};    ///< While the arena itself did not run, as in a paused virtual machine.
    Duration unconfirmed{};  ///< What the program is owed on the word of the counters alone.
  };

  void take_baseline();
  /// Waits for the program to stop, which it needs a core for. Returns when it did, if it has.
  std::optional<Time> suspend(bool is_working);
  /// Measures free_share_, and returns the new figure.
  double probe();
  /// What the program has lost to other work in this period.
  Duration time_lost(Duration allowance, std::optional<Time> stopped);

  Child& child_;
  CpuReading baseline_;
  Time baseline_at_;
  Time next_reading_;
  Time extended_to_;
  Period period_;

  bool is_new_game_ = false;
  double free_share_ = 1;  ///< The least of a core that a probe has got in this game.
  Duration unconfirmed_in_game_{};
};

}  // namespace congkak::arena
