/// The linear algebra of the ratings. Eigen is slow to compile, so only matrix.cpp includes it.

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace congkak::arena {

/// A matrix with a column for each bot.
class Matrix {
 public:
  explicit Matrix(int size) : Matrix(size, size) {}
  Matrix(int rows, int columns)
      : rows_(rows), columns_(columns), cells_(static_cast<std::size_t>(rows) * columns) {}

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  double& operator()(int row, int column) { return cells_[index(row, column)]; }
  double operator()(int row, int column) const { return cells_[index(row, column)]; }
  std::span<const double> row(int number) const {
    return cells().subspan(index(number, 0), columns_);
  }
  std::span<double> cells() { return cells_; }
  std::span<const double> cells() const { return cells_; }

  /// dᵀ M d, where d is 1 at `a` and -1 at `b`. Of a covariance, this is the variance of the
  /// difference between the two bots.
  double across(int a, int b) const { return (*this)(a, a) + (*this)(b, b) - 2 * (*this)(a, b); }
  /// This × column.
  std::vector<double> times(std::span<const double> column) const;
  /// Adds left × rightᵀ.
  void add_outer(std::span<const double> left, std::span<const double> right);

 private:
  std::size_t index(int row, int column) const {
    return static_cast<std::size_t>(row) * columns_ + column;
  }

  int rows_;
  int columns_;
  std::vector<double> cells_;
};

/// A symmetric matrix with a row and a column for each bot, which is summed up pairing by pairing.
class LinkMatrix {
 public:
  /// `sparse` is quicker where each bot has met only those of its own time, as on a ladder.
  /// `iterative` takes time in proportion to the links, and so suits thousands of bots.
  enum class Solver : std::uint8_t { dense, sparse, iterative };

  explicit LinkMatrix(int size, Solver solver = Solver::dense) : diagonal_(size), solver_(solver) {}

  int size() const { return static_cast<int>(diagonal_.size()); }
  Solver solver() const { return solver_; }
  std::size_t link_count() const { return links_.size(); }
  /// A matrix of zeros with this size and solver.
  LinkMatrix zeros() const { return LinkMatrix(size(), solver_); }
  double& diagonal(int bot) { return diagonal_[bot]; }
  double diagonal(int bot) const { return diagonal_[bot]; }
  /// Adds weight × d dᵀ, where d is 1 at `a` and -1 at `b`: what a game between them contributes.
  void link(int a, int b, double weight) {
    diagonal_[a] += weight;
    diagonal_[b] += weight;
    links_.push_back({a, b, weight});
  }

  /// solve() and inverse() need a positive definite matrix.
  std::vector<double> solve(std::span<const double> right_side) const;
  /// Each row is a right side, and is replaced by its solution.
  Matrix solve(Matrix rows) const;
  Matrix inverse() const;
  /// rows × this × rowsᵀ.
  Matrix between(const Matrix& rows) const;
  /// Rows of random numbers whose covariance is this matrix, which must consist of links alone.
  /// Every call gives the same rows.
  Matrix samples(int count) const;

 private:
  struct Weight {
    int a;
    int b;
    double weight;
  };

  /// Calls `use` with this matrix as one of Eigen's, dense or sparse.
  template <typename Use>
  void with_eigen(Use use) const;
  void solve_in_place(std::span<double> right_sides) const;

  std::vector<double> diagonal_;
  std::vector<Weight> links_;
  Solver solver_;
};

}  // namespace congkak::arena
