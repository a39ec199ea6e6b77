#pragma once

#include <cstdint>
#include <string>

namespace congkak::arena {

struct TimeControl {
  std::int64_t move_ms = 1000;  ///< Unused on a clock.
  std::int64_t clock_ms = 0;    ///< For a whole game; 0 for time per move.
  std::int64_t increment_ms = 0;
  std::uint64_t nodes = 0;  ///< 0 for no search budget.
  std::int64_t grace_ms = 50;
  std::int64_t startup_ms = 10'000;

  bool on_clock() const { return clock_ms > 0; }
  bool operator==(const TimeControl&) const = default;
};

/// `move_ms` where only `nodes` is given.
inline constexpr std::int64_t kMoveMsWithNodes = 10'000;
/// The most that any time may be: a day.
inline constexpr std::int64_t kMostMs = 86'400'000;

/// What bots are told of their time, as `move_ms=100` or `clock_ms=5000,increment_ms=50,nodes=9`.
/// Games are alike in time when this text is the same.
std::string to_string(const TimeControl& time);

}  // namespace congkak::arena
