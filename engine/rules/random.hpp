#pragma once

#include <cstdint>

#include "engine/rules/state.hpp"

namespace congkak {

/// SplitMix64. Unlike the standard distributions, it gives the same numbers on every platform.
class Random {
 public:
  explicit constexpr Random(std::uint64_t seed = 0) : state_(seed) {}

  constexpr std::uint64_t next() {
    std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
    return mixed ^ (mixed >> 31);
  }
  /// From 0 to `bound - 1`.
  constexpr int below(int bound) {
    return static_cast<int>(((next() >> 32) * static_cast<std::uint64_t>(bound)) >> 32);
  }
  /// From 0 up to, but never, 1.
  constexpr double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  constexpr int hole(HoleSet holes) { return holes[below(holes.size())]; }
  /// A legal step of a game that is not over.
  constexpr Step step(const State& state) {
    if (state.turn != Turn::both) {
      return Step::choice(state.chooser(), hole(state.legal(state.chooser())));
    }
    const int south = hole(state.legal(Seat::south));
    return Step::blind(south, hole(state.legal(Seat::north)));
  }

 private:
  std::uint64_t state_;
};

}  // namespace congkak
