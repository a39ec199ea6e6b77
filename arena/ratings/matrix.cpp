#include "arena/ratings/matrix.hpp"

#include <Eigen/Cholesky>

namespace congkak::arena {
namespace {

// Eigen reads the cells by column, which makes no difference to a symmetric matrix.
using View = Eigen::Map<Eigen::MatrixXd>;
using ConstView = Eigen::Map<const Eigen::MatrixXd>;

Eigen::MatrixXd solved(const ConstView& matrix, Eigen::MatrixXd right_sides) {
  Eigen::LLT<Eigen::MatrixXd>(matrix).solveInPlace(right_sides);
  return right_sides;
}

}  // namespace

std::vector<double> Matrix::solve(std::span<const double> right_side) const {
  const Eigen::MatrixXd solution =
      solved(ConstView(cells_.data(), size_, size_), ConstView(right_side.data(), size_, 1));
  return {solution.data(), solution.data() + size_};
}

Matrix Matrix::inverse() const {
  Matrix result(size_);
  View(result.cells_.data(), size_, size_) =
      solved(ConstView(cells_.data(), size_, size_), Eigen::MatrixXd::Identity(size_, size_));
  return result;
}

Matrix Matrix::sandwich(const Matrix& filling) const {
  const ConstView bread(cells_.data(), size_, size_);
  Matrix half(size_);
  View(half.cells_.data(), size_, size_).noalias() =
      bread * ConstView(filling.cells_.data(), size_, size_);
  Matrix result(size_);
  View(result.cells_.data(), size_, size_).noalias() =
      ConstView(half.cells_.data(), size_, size_) * bread;
  return result;
}

void Matrix::add_outer(std::span<const double> left, std::span<const double> right) {
  const Eigen::Map<const Eigen::VectorXd> row(right.data(), size_);
  for (int i = 0; i < size_; ++i) {
    Eigen::Map<Eigen::VectorXd>(&(*this)(i, 0), size_) += left[i] * row;
  }
}

}  // namespace congkak::arena
