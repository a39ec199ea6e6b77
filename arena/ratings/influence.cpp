#include "arena/ratings/influence.hpp"

#include <algorithm>

namespace congkak::arena {

Influence::Influence(const Network& network, const Fit& fit, const Scale& scale,
                     std::vector<int> rivals)
    : fit_(fit), scale_(scale), rivals_(std::move(rivals)), information_(fit.information) {
  // No rating depends on which bot is held, since each is measured from its origin.
  for (int bot = 0; bot < network.bots(); ++bot)
    information_.diagonal(bot) += network.group[bot] == bot ? 1 : 0;
  if (information_.solver() == LinkMatrix::Solver::iterative) return;
  Matrix contrasts(rows(), network.bots());
  for (int row = 0; row < rows(); ++row) {
    contrasts(row, row) = 1;
    for (const int bot : scale.origin_of(row).bots) contrasts(row, bot) -= scale.share_of(bot);
  }
  exact_ = information_.solve(std::move(contrasts));
}

double Influence::leverage(const Link& link, double curvature) const {
  const auto [a, b] = std::minmax(link.a, link.b);
  if (exact_ && b < rows()) {
    const Matrix& moves = *exact_;
    return curvature * (moves(a, a) - moves(a, b) - moves(b, a) + moves(b, b));
  }
  // Without the exact influence, take the opponents of both as known.
  return std::min(
      1.0, curvature / fit_.information.diagonal(a) + curvature / fit_.information.diagonal(b));
}

void Influence::add_squares(Variances& sums, std::span<const double> leads, double weight) const {
  for (int bot = 0; bot < rows(); ++bot) {
    const double lead = leads[bot] - leads[rivals_[bot]];
    sums[bot].of_rating += weight * leads[bot] * leads[bot];
    sums[bot].of_lead += weight * lead * lead;
  }
}

Variances Influence::of_scatter(const LinkMatrix& scatter) const {
  if (!exact_) return sample_scatter(scatter);
  const Matrix covariance = scatter.between(*exact_);
  Variances variances(rivals_.size());
  for (int bot = 0; bot < rows(); ++bot)
    variances[bot] = {covariance(bot, bot), covariance.across(bot, rivals_[bot])};
  return variances;
}

/// Most of a rating's variance comes from the bot's own luck, and that part is computed exactly.
/// The rest comes through its opponents and its origin. It is measured by making up luck for all
/// links many times over, and seeing how far the rating moves apart from the bot's own luck.
Variances Influence::sample_scatter(const LinkMatrix& scatter) const {
  // Few links make that rest large, but they also make samples cheap.
  const int count =
      static_cast<int>(std::clamp<std::size_t>(4'000'000 / (scatter.link_count() + 1), 24, 200));
  const Matrix luck = scatter.samples(count);
  const Matrix moved = information_.solve(luck);
  std::vector<double> per_point(rivals_.size());
  for (int bot = 0; bot < rows(); ++bot) {
    if (const double curvature = fit_.information.diagonal(bot); curvature > 0)
      per_point[bot] = (1 - scale_.share_of(bot)) / curvature;
  }
  Variances variances(rivals_.size());
  for (int sample = 0; sample < count; ++sample) {
    std::vector<double> rest = scale_.leads(moved.row(sample));
    for (int bot = 0; bot < rows(); ++bot) rest[bot] -= per_point[bot] * luck(sample, bot);
    add_squares(variances, rest, 1.0 / count);
  }
  const auto own = [&](int bot) { return per_point[bot] * per_point[bot] * scatter.diagonal(bot); };
  for (int bot = 0; bot < rows(); ++bot) {
    variances[bot].of_rating += own(bot);
    variances[bot].of_lead += own(bot) + own(rivals_[bot]);
  }
  return variances;
}

Variances Influence::of_surpluses(const std::vector<Surplus>& surpluses) const {
  Variances variances(rivals_.size());
  if (exact_) {
    for (const Surplus& surplus : surpluses) {
      std::vector<double> leads(rivals_.size());
      for (int row = 0; row < rows(); ++row) {
        for (const auto& [bot, points] : surplus) leads[row] += (*exact_)(row, bot) * points;
      }
      add_squares(variances, leads, 1);
    }
    return variances;
  }
  Matrix all(static_cast<int>(surpluses.size()), information_.size());
  for (int row = 0; row < all.rows(); ++row) {
    for (const auto& [bot, points] : surpluses[row]) all(row, bot) = points;
  }
  const Matrix moved = information_.solve(std::move(all));
  for (int row = 0; row < moved.rows(); ++row)
    add_squares(variances, scale_.leads(moved.row(row)), 1);
  return variances;
}

Variances Influence::of_shift(std::span<const double> strengths) const {
  Variances variances(rivals_.size());
  add_squares(variances, scale_.leads(strengths), 1);
  return variances;
}

Variances Influence::of_own_noise(std::span<const double> variances) const {
  const std::vector<double> means = scale_.means(variances);
  Variances all(rivals_.size());
  for (int bot = 0; bot < rows(); ++bot) {
    const auto in_origin = std::max<std::size_t>(scale_.origin_of(bot).bots.size(), 1);
    all[bot] = {variances[bot] * (1 - 2 * scale_.share_of(bot)) +
                    means[bot] / static_cast<double>(in_origin),
                variances[bot] + variances[rivals_[bot]]};
  }
  return all;
}

}  // namespace congkak::arena
