#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>

#include "engine/rules/successors.hpp"
#include "engine/search/budget.hpp"
#include "engine/search/zeroed_array.hpp"

namespace congkak::search {

/// The exact gain of the chooser in every ordinary turn with few seeds in the holes, at one byte a
/// position. It starts empty and grows on request, from the fewest seeds up. It serves one set of
/// rules without burnt holes: those for which it first grows. Threads may share it.
class EndgameTable {
 public:
  explicit EndgameTable(std::size_t bytes) : gains_(bytes) {}

  /// The table has every position that can follow `state` and has at most this many seeds.
  int seeds_covered(const State& state) const;
  /// Where a covered position is. The homes and the chooser's seat make no difference.
  std::size_t index_of(const State& state) const;
  void prefetch(std::size_t index) const { __builtin_prefetch(&gains_[index]); }
  int gain_at(std::size_t index) const { return gains_[index] - 1; }

  /// Adds up to `positions` positions, each of which costs a node. Does nothing if the table is
  /// full or serves other rules than those of `like`, or while another thread adds to it.
  void grow(const State& like, std::uint64_t positions, Budget& budget);
  std::size_t bytes_used() const { return bytes_used_; }
  /// No search may be running.
  void clear();

 private:
  static constexpr int kMostSeeds = 62;

  bool serves(const State& state) const;
  void begin(const Rules& rules);
  /// Sets `next_` to the position with the following index.
  void advance();
  int find_gain(const State& state, int seeds, std::size_t index);

  ZeroedArray<std::uint8_t> gains_;  ///< The gain plus one, or 0 if it is not known yet.
  /// `ways_[n][s]` counts the ways to put fewer than `s` seeds into `n + 1` holes.
  std::array<std::array<std::size_t, kMostSeeds + 2>, 2 * kMaxHoles> ways_{};
  std::atomic<int> seeds_covered_ = 0;
  std::atomic<std::size_t> bytes_used_ = 0;
  Rules rules_;

  std::mutex growing_;
  Sower sower_;
  State next_;  ///< The position to add next, with `seeds_covered_ + 1` seeds.
  std::size_t next_index_ = 0;
};

}  // namespace congkak::search
