// A greedy optimal design. Its aim is a weighted sum of the variances of all rating differences,
// trace(W C), in which two bots weigh most when their order is in doubt.
#include "arena/ratings/planner.hpp"

#include <algorithm>

#include "arena/ratings/elo.hpp"

namespace congkak::arena {
namespace {

/// The weight of two bots whose order is settled, against 1 for two that are level. It keeps every
/// bot playing, so that early luck is found out.
constexpr double kSettledWeight = 0.002;
/// Doubt falls off with a lead as a normal curve with this share of the lead's variance. In
/// simulations, 0.15 to 0.4 ranked best.
constexpr double kDoubtWidth = 0.3;

/// What one game would tell, allowing for how little the lead may be known.
double information_of_game(double lead, double variance) {
  const double score = logistic(lead / std::sqrt(1 + std::numbers::pi * variance / 8));
  return score * (1 - score);
}

Fit fit_results(std::span<const Candidate> candidates, int bots) {
  std::vector<Link> links;
  for (const Candidate& candidate : candidates) {
    if (candidate.results.games > 0) links.push_back(candidate.results);
  }
  LinkMatrix prior(bots);
  for (int bot = 0; bot < bots; ++bot)
    prior.diagonal(bot) = 1 / (kPriorDeviation * kPriorDeviation);
  Fit fit = fit_strengths(links, prior);
  for (int bot = 0; bot < bots; ++bot) fit.information.diagonal(bot) += prior.diagonal(bot);
  return fit;
}

Fit as_fit(const std::vector<RoughStrength>& known) {
  Fit fit{{}, LinkMatrix(static_cast<int>(known.size()))};
  for (int bot = 0; bot < fit.information.size(); ++bot) {
    fit.strengths.push_back(known[bot].strength);
    fit.information.diagonal(bot) = known[bot].information;
  }
  return fit;
}

Fit current_belief(std::span<const Candidate> candidates, const PlanRequest& request) {
  Fit fit = request.known.empty()
                ? fit_results(candidates, static_cast<int>(request.lagging.size()))
                : as_fit(request.known);
  for (const auto& [link, underway, room] : candidates) {
    if (underway == 0) continue;
    const double lead = fit.strengths[link.a] - fit.strengths[link.b];
    fit.information.link(link.a, link.b, underway * information_of_game(lead, 0));
  }
  return fit;
}

LinkMatrix weights_of(const Fit& belief, const Matrix& covariance,
                      const std::vector<bool>& lagging) {
  const int bots = covariance.rows();
  const auto laggards = static_cast<double>(std::ranges::count(lagging, true));
  LinkMatrix weights(bots);
  for (int a = 0; a < bots; ++a) {
    for (int b = 0; b < a; ++b) {
      const double lead = belief.strengths[a] - belief.strengths[b];
      const double variance = covariance.across(a, b);
      const double doubt = std::exp(-lead * lead / (2 * kDoubtWidth * variance));
      const double urgency = lagging[a] || lagging[b] ? 1 / laggards : 0;
      weights.link(a, b, (doubt + kSettledWeight + urgency) / variance);
    }
  }
  return weights;
}

/// C and C W C, kept up to date as games are planned.
struct Outlook {
  Matrix covariance;
  Matrix weighted;

  double shrinkage(const Link& link, double information) const {
    return information / (1 + information * covariance.across(link.a, link.b));
  }
  double gain(const Link& link, double information) const {
    return shrinkage(link, information) * weighted.across(link.a, link.b);
  }
  /// By the Sherman-Morrison formula.
  void expect(const Link& link, double information) {
    const double factor = shrinkage(link, information);
    const double gained = gain(link, information);
    const auto bots = static_cast<std::size_t>(covariance.rows());
    std::vector<double> direction(bots);
    std::vector<double> change(bots);
    std::vector<double> weighted_change(bots);
    for (int bot = 0; bot < covariance.rows(); ++bot) {
      direction[bot] = covariance(link.a, bot) - covariance(link.b, bot);
      change[bot] = -factor * direction[bot];
      weighted_change[bot] =
          factor * (gained * direction[bot] / 2 - weighted(link.a, bot) + weighted(link.b, bot));
    }
    covariance.add_outer(direction, change);
    weighted.add_outer(direction, weighted_change);
    weighted.add_outer(weighted_change, direction);
  }
};

}  // namespace

std::vector<std::size_t> most_informative(std::span<const Candidate> candidates,
                                          const PlanRequest& request) {
  const Fit belief = current_belief(candidates, request);
  const Matrix covariance = belief.information.inverse();
  Outlook outlook{covariance, weights_of(belief, covariance, request.lagging).between(covariance)};

  std::vector<double> information;
  std::vector<std::int64_t> room;
  for (const Candidate& candidate : candidates) {
    const Link& link = candidate.results;
    const double lead = belief.strengths[link.a] - belief.strengths[link.b];
    information.push_back(request.games_per_pick *
                          information_of_game(lead, covariance.across(link.a, link.b)));
    room.push_back(candidate.room);
  }

  std::vector<std::size_t> picks;
  for (int pick = 0; pick < request.picks; ++pick) {
    std::size_t best = candidates.size();
    double best_gain = 0;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      if (room[i] <= 0) continue;
      const double gain = outlook.gain(candidates[i].results, information[i]);
      if (best == candidates.size() || gain > best_gain) {
        best = i;
        best_gain = gain;
      }
    }
    if (best == candidates.size()) break;
    picks.push_back(best);
    --room[best];
    outlook.expect(candidates[best].results, information[best]);
  }
  return picks;
}

}  // namespace congkak::arena
