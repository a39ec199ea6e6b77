#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "python/binding/state_bytes.hpp"

namespace congkak::python {

/// Remembers steps with two hands. Each costs as much as dozens of ordinary turns, and since every
/// game starts alike, the same few come again and again.
class OpeningCache {
 public:
  explicit OpeningCache(std::size_t least_entries) : entries_(std::bit_ceil(least_entries)) {}

  void play(State& state, Step step) {
    Entry& entry = entries_[hash(state, step) & (entries_.size() - 1)];
    if (entry.step != step || bytes_of(entry.before) != bytes_of(state)) {
      entry = {state, step, state};
      entry.after.play(step);
    }
    state = entry.after;
  }

 private:
  struct Entry {
    State before;
    Step step;  ///< Never legal while the entry is unused.
    State after;
  };

  static std::size_t hash(const State& state, Step step) {
    std::array<std::uint64_t, 2> words{};
    std::memcpy(words.data(), state.cells.data(), sizeof words);
    std::uint64_t mixed = std::bit_cast<std::uint16_t>(step);
    for (const std::uint64_t word : words) {
      mixed = (std::rotl(mixed, 29) + word) * 0x9E3779B97F4A7C15;
    }
    return static_cast<std::size_t>(mixed >> 48);
  }

  std::vector<Entry> entries_;
};

}  // namespace congkak::python
