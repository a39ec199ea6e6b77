#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace congkak::arena {

/// A square matrix with a row for each bot. It keeps Eigen, slow to compile, in one source file.
class Matrix {
 public:
  explicit Matrix(int size) : size_(size), cells_(static_cast<std::size_t>(size) * size) {}

  int size() const { return size_; }
  double& operator()(int row, int column) { return cells_[index(row, column)]; }
  double operator()(int row, int column) const { return cells_[index(row, column)]; }

  /// Adds weight × d dᵀ, where d is 1 at `a` and -1 at `b`: what a game between them contributes.
  void link(int a, int b, double weight) {
    (*this)(a, a) += weight;
    (*this)(b, b) += weight;
    (*this)(a, b) -= weight;
    (*this)(b, a) -= weight;
  }
  /// dᵀ M d. Of a covariance, the variance of the difference between `a` and `b`.
  double across(int a, int b) const { return (*this)(a, a) + (*this)(b, b) - 2 * (*this)(a, b); }

  /// solve() and inverse() need a symmetric positive definite matrix, sandwich() a symmetric one.
  std::vector<double> solve(std::span<const double> right_side) const;
  Matrix inverse() const;
  /// This × filling × this.
  Matrix sandwich(const Matrix& filling) const;
  /// Adds left × rightᵀ.
  void add_outer(std::span<const double> left, std::span<const double> right);

 private:
  std::size_t index(int row, int column) const {
    return static_cast<std::size_t>(row) * size_ + column;
  }

  int size_;
  std::vector<double> cells_;
};

}  // namespace congkak::arena
