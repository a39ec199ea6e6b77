#include "arena/ratings/matrix.hpp"

#include <cmath>
#include <numeric>

#include <Eigen/Cholesky>
#include <Eigen/IterativeLinearSolvers>
#include <Eigen/SparseCholesky>

#include "engine/rules/random.hpp"

namespace congkak::arena {
namespace {

// Eigen stores cells by column and Matrix by row, so a view shows a Matrix transposed.
using View = Eigen::Map<Eigen::MatrixXd>;
using ConstView = Eigen::Map<const Eigen::MatrixXd>;
using Sparse = Eigen::SparseMatrix<double>;

void solve_with(const Eigen::MatrixXd& matrix, const View& right_sides,
                LinkMatrix::Solver /*dense*/) {
  Eigen::LLT<Eigen::MatrixXd>(matrix).solveInPlace(right_sides);
}

void solve_with(const Sparse& matrix, View right_sides, LinkMatrix::Solver solver) {
  if (solver == LinkMatrix::Solver::sparse) {
    right_sides = Eigen::SimplicialLLT<Sparse>(matrix).solve(Eigen::MatrixXd(right_sides));
    return;
  }
  Eigen::ConjugateGradient<Sparse, Eigen::Lower | Eigen::Upper> steps(matrix);
  // The fit solves again for whatever is left over, and an error needs only two digits.
  steps.setTolerance(1e-5);
  right_sides = steps.solve(Eigen::MatrixXd(right_sides));
}

}  // namespace

std::vector<double> Matrix::times(std::span<const double> column) const {
  std::vector<double> product(rows_);
  for (int row = 0; row < rows_; ++row)
    product[row] = std::inner_product(column.begin(), column.end(), &cells_[index(row, 0)], 0.0);
  return product;
}

void Matrix::add_outer(std::span<const double> left, std::span<const double> right) {
  const Eigen::Map<const Eigen::VectorXd> row(right.data(), columns_);
  for (int i = 0; i < rows_; ++i) {
    Eigen::Map<Eigen::VectorXd>(&(*this)(i, 0), columns_) += left[i] * row;
  }
}

template <typename Use>
void LinkMatrix::with_eigen(Use use) const {
  const auto for_each_term = [this](auto add) {
    for (int bot = 0; bot < size(); ++bot) add(bot, bot, diagonal_[bot]);
    for (const auto& [a, b, weight] : links_) {
      add(a, b, -weight);
      add(b, a, -weight);
    }
  };
  if (solver_ == Solver::dense) {
    Eigen::MatrixXd matrix = Eigen::MatrixXd::Zero(size(), size());
    for_each_term([&](int row, int column, double term) { matrix(row, column) += term; });
    use(matrix);
  } else {
    std::vector<Eigen::Triplet<double>> terms;
    for_each_term([&](int row, int column, double term) { terms.emplace_back(row, column, term); });
    Sparse matrix(size(), size());
    matrix.setFromTriplets(terms.begin(), terms.end());
    use(matrix);
  }
}

void LinkMatrix::solve_in_place(std::span<double> right_sides) const {
  if (right_sides.empty()) return;
  const View view(right_sides.data(), size(), std::ssize(right_sides) / size());
  with_eigen([&](const auto& matrix) { solve_with(matrix, view, solver_); });
}

std::vector<double> LinkMatrix::solve(std::span<const double> right_side) const {
  std::vector<double> solution(right_side.begin(), right_side.end());
  solve_in_place(solution);
  return solution;
}

Matrix LinkMatrix::solve(Matrix rows) const {
  solve_in_place(rows.cells());
  return rows;
}

Matrix LinkMatrix::inverse() const {
  Matrix identity(size());
  for (int bot = 0; bot < size(); ++bot) identity(bot, bot) = 1;
  return solve(std::move(identity));
}

Matrix LinkMatrix::between(const Matrix& rows) const {
  const ConstView columns(rows.cells().data(), size(), rows.rows());
  Eigen::MatrixXd half(size(), rows.rows());
  with_eigen([&](const auto& matrix) { half.noalias() = matrix * columns; });
  Matrix result(rows.rows());
  View(result.cells().data(), rows.rows(), rows.rows()).noalias() = columns.transpose() * half;
  return result;
}

Matrix LinkMatrix::samples(int count) const {
  Random random(1);
  Matrix rows(count, size());
  for (int row = 0; row < count; ++row) {
    for (const auto& [a, b, weight] : links_) {
      const double luck = random.below(2) == 0 ? std::sqrt(weight) : -std::sqrt(weight);
      rows(row, a) += luck;
      rows(row, b) -= luck;
    }
  }
  return rows;
}

}  // namespace congkak::arena
