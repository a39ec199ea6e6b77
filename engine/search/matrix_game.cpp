#include "engine/search/matrix_game.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace congkak::search {
namespace {

/// The simplex method on: maximise sum(y) with payoff * y <= 1, for payoffs that are all positive.
/// Then 1 / sum(y) is the value, y is the columns' mix and the dual is the rows'.
class Tableau {
 public:
  Tableau(const Matrix& matrix, double shift, double scale)
      : rows_(matrix.rows), columns_(matrix.columns) {
    for (int row = 0; row < rows_; ++row) {
      for (int column = 0; column < columns_; ++column) {
        cells_[row][column] = (matrix.payoff[row][column] + shift) / scale;
      }
      cells_[row][columns_] = 1;
    }
    std::fill_n(cells_[rows_].begin(), columns_, -1);
    std::iota(nonbasic_.begin(), nonbasic_.end(), 0);
    std::iota(basis_.begin(), basis_.end(), kMaxHoles);
  }

  Equilibrium solve() {
    for (int column = entering(); column >= 0; column = entering()) {
      const int row = leaving(column);
      if (row < 0) break;
      pivot(row, column);
    }
    Equilibrium result{.value = 1 / cells_[rows_][columns_]};
    const auto share = [&](double weight) {
      return weight > kTolerance ? weight * result.value : 0;
    };
    for (int row = 0; row < rows_; ++row) {
      if (basis_[row] < kMaxHoles) result.columns[basis_[row]] = share(cells_[row][columns_]);
    }
    for (int column = 0; column < columns_; ++column) {
      const int row = nonbasic_[column] - kMaxHoles;
      if (row >= 0) result.rows[row] = share(cells_[rows_][column]);
    }
    return result;
  }

 private:
  static constexpr double kZero = 1e-11;

  // Both choices follow Bland's rule, the lowest variable first, which cannot cycle.
  int entering() const {
    int best = -1;
    for (int column = 0; column < columns_; ++column) {
      if (cells_[rows_][column] > -kZero) continue;
      if (best < 0 || nonbasic_[column] < nonbasic_[best]) best = column;
    }
    return best;
  }

  int leaving(int column) const {
    int best = -1;
    double least = 0;
    for (int row = 0; row < rows_; ++row) {
      if (cells_[row][column] < kTolerance) continue;
      const double ratio = cells_[row][columns_] / cells_[row][column];
      if (best < 0 || ratio < least - kZero ||
          (ratio < least + kZero && basis_[row] < basis_[best])) {
        best = row;
        least = ratio;
      }
    }
    return best;
  }

  void pivot(int pivot_row, int pivot_column) {
    auto& source = cells_[pivot_row];
    const double divisor = std::exchange(source[pivot_column], 1);
    for (int column = 0; column <= columns_; ++column) source[column] /= divisor;
    for (int row = 0; row <= rows_; ++row) {
      if (row == pivot_row) continue;
      const double factor = std::exchange(cells_[row][pivot_column], 0);
      for (int column = 0; column <= columns_; ++column) {
        cells_[row][column] -= factor * source[column];
      }
    }
    std::swap(basis_[pivot_row], nonbasic_[pivot_column]);
  }

  int rows_;
  int columns_;
  std::array<std::array<double, kMaxHoles + 1>, kMaxHoles + 1> cells_{};
  /// Variables below kMaxHoles are columns; the others are the slack of a row.
  std::array<int, kMaxHoles> basis_{};
  std::array<int, kMaxHoles> nonbasic_{};
};

}  // namespace

Matrix Matrix::for_opponent() const {
  Matrix other{columns, rows};
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column)
      other.payoff[column][row] = -payoff[row][column];
  }
  return other;
}

double Matrix::earns(int row, const Mix& mix) const {
  return std::inner_product(mix.begin(), mix.begin() + columns, payoff[row].begin(), 0.0);
}

Equilibrium equilibrium(const Matrix& matrix) {
  double largest = 1;
  for (int row = 0; row < matrix.rows; ++row) {
    for (int column = 0; column < matrix.columns; ++column) {
      largest = std::max(largest, std::abs(matrix.payoff[row][column]));
    }
  }
  Equilibrium result = Tableau(matrix, 2 * largest, largest).solve();
  result.value = (result.value - 2) * largest;
  // A whole value must compare equal to that of an ordinary turn. Adding 0 turns -0 into 0.
  const double whole = std::round(result.value) + 0.0;
  if (std::abs(result.value - whole) < kTolerance) result.value = whole;
  return result;
}

Mix sharpest_optimal_mix(const Matrix& matrix) {
  // The bonus is small enough that it only breaks ties between optimal strategies.
  constexpr double kBonus = 1e-5;
  Mix uniform{};
  std::fill_n(uniform.begin(), matrix.columns, 1.0 / matrix.columns);
  Matrix perturbed = matrix;
  for (int row = 0; row < matrix.rows; ++row) {
    for (double& payoff : perturbed.payoff[row]) payoff += kBonus * matrix.earns(row, uniform);
  }
  const Equilibrium plain = equilibrium(matrix);
  const Mix sharp = equilibrium(perturbed).rows;
  const Matrix other = matrix.for_opponent();
  for (int column = 0; column < matrix.columns; ++column) {
    if (-other.earns(column, sharp) < plain.value - kTolerance) return plain.rows;
  }
  return sharp;
}

int draw_from(const Mix& mix, Random& random) {
  double left = random.fraction();
  int drawn = 0;
  for (int i = 0; i < kMaxHoles && left >= 0; ++i) {
    if (mix[i] > 0) drawn = i;
    left -= mix[i];
  }
  return drawn;
}

}  // namespace congkak::search
