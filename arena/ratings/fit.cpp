#include "arena/ratings/fit.hpp"

#include <algorithm>

#include "arena/ratings/elo.hpp"

namespace congkak::arena {
namespace {

/// Keeps the matrix invertible where a result is so lopsided that its variance rounds to nothing.
constexpr double kLeastSpread = 1e-12;

/// The gradient of the log-posterior at `strengths`. Adds the links' curvature to `information`.
std::vector<double> gradient_at(const std::vector<double>& strengths, std::span<const Link> links,
                                const LinkMatrix& prior, LinkMatrix* information) {
  std::vector<double> gradient(strengths.size());
  for (int bot = 0; bot < prior.size(); ++bot)
    gradient[bot] = -prior.diagonal(bot) * strengths[bot];
  for (const Link& link : links) {
    const double score = logistic(strengths[link.a] - strengths[link.b]);
    const double surplus = link.points - link.games * score;
    gradient[link.a] += surplus;
    gradient[link.b] -= surplus;
    if (information == nullptr) continue;
    information->link(link.a, link.b, link.games * std::max(score * (1 - score), kLeastSpread));
  }
  return gradient;
}

}  // namespace

Fit fit_strengths(std::span<const Link> links, const LinkMatrix& prior) {
  Fit fit{std::vector<double>(prior.size()), prior};
  for (int iteration = 0; iteration < 200; ++iteration) {
    fit.information = prior;
    const std::vector<double> step =
        fit.information.solve(gradient_at(fit.strengths, links, prior, &fit.information));
    if (std::ranges::all_of(step, [](double change) { return std::abs(change) < 1e-7; })) break;

    // Newton's step is safe while it changes no lead by much. A longer one can overshoot, so it is
    // halved until the log-posterior is still rising at its end.
    double reach = 0;
    for (const Link& link : links) reach = std::max(reach, std::abs(step[link.a] - step[link.b]));
    std::vector<double> next(step.size());
    for (double length = 1;; length /= 2) {
      for (std::size_t i = 0; i < step.size(); ++i) next[i] = fit.strengths[i] + length * step[i];
      if (!(length * reach > 1)) break;
      const std::vector<double> gradient = gradient_at(next, links, prior, nullptr);
      double slope = 0;
      for (std::size_t i = 0; i < step.size(); ++i) slope += gradient[i] * step[i];
      if (slope >= 0) break;
    }
    fit.strengths = next;
  }
  fit.information = prior.zeros();
  gradient_at(fit.strengths, links, prior, &fit.information);
  return fit;
}

}  // namespace congkak::arena
