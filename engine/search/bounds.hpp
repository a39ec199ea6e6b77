#pragma once

#include <algorithm>

#include "engine/search/matrix_game.hpp"

namespace congkak::search {

/// Proved bounds on a value: for Goal::win the expected result from -1 to 1, and for Goal::seeds
/// the expected final lead. The defaults are wider than any value.
struct Bounds {
  double lower = -256;
  double upper = 256;

  bool exact() const { return upper - lower < kTolerance; }
  double middle() const { return (lower + upper) / 2; }
  /// The same from the opponent's side. Subtracting from 0 never gives -0.
  Bounds operator-() const { return {0 - upper, 0 - lower}; }
  /// Turns south's bounds into those of `seat`, and back.
  Bounds for_seat(Seat seat) const { return seat == Seat::south ? *this : -*this; }
  /// The intersection.
  Bounds operator&(const Bounds& other) const {
    return {std::max(lower, other.lower), std::min(upper, other.upper)};
  }
  /// Whether the bounds are exact, or show on which side of `window` the value lies.
  bool settle(const Bounds& window) const {
    return exact() || lower > window.upper - kTolerance || upper < window.lower + kTolerance;
  }
};

/// Bounds on each entry of a blind choice's payoff matrix.
struct BoundedMatrix {
  Matrix lower;
  Matrix upper;

  BoundedMatrix(int rows, int columns) : lower{rows, columns}, upper{rows, columns} {}

  Bounds at(int row, int column) const {
    return {lower.payoff[row][column], upper.payoff[row][column]};
  }
  void set(int row, int column, const Bounds& bounds) {
    lower.payoff[row][column] = bounds.lower;
    upper.payoff[row][column] = bounds.upper;
  }
};

}  // namespace congkak::search
