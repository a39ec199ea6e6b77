#pragma once

#include <array>

#include "engine/rules/random.hpp"
#include "engine/rules/rules.hpp"

namespace congkak::search {

/// A mixed strategy: a probability for each row, or for each column.
using Mix = std::array<double, kMaxHoles>;

/// The row player's payoffs in a zero-sum game.
struct Matrix {
  int rows = 0;
  int columns = 0;
  std::array<std::array<double, kMaxHoles>, kMaxHoles> payoff{};

  /// The same game with the players exchanged.
  Matrix for_opponent() const;
  /// The expected payoff of `row` against the opponent's `mix`.
  double earns(int row, const Mix& mix) const;
};

struct Equilibrium {
  double value = 0;
  Mix rows{};
  Mix columns{};
};

/// Values that differ by less than this are equal but for rounding.
inline constexpr double kTolerance = 1e-9;

Equilibrium equilibrium(const Matrix& matrix);

/// Of the optimal mixes of rows, the one that earns most against an opponent who chooses at random.
Mix sharpest_optimal_mix(const Matrix& matrix);

int draw_from(const Mix& mix, Random& random);

}  // namespace congkak::search
