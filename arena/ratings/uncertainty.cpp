// The errors are sandwich estimates. Luck gives each bot more or fewer points than its rating
// expects. The "scatter" is the covariance of those surpluses, measured from the results, and the
// "influence" says how far each surplus moves each rating. The ratings' covariance is then
// influence × scatter × influenceᵀ.
#include "arena/ratings/uncertainty.hpp"

#include <algorithm>
#include <map>

#include "arena/ratings/elo.hpp"

namespace congkak::arena {
namespace {

/// The share of a link's results that the fit explains by moving the two ratings, from 0 to 1.
double leverage_of(const Link& link, double curvature, const Fit& fit, const Matrix& influence) {
  const auto [a, b] = std::minmax(link.a, link.b);
  if (b < influence.rows())
    return curvature * (influence(a, a) - influence(a, b) - influence(b, a) + influence(b, b));
  // One bot's influence was not computed, so take the opponents of both as known.
  return std::min(
      1.0, curvature / fit.information.diagonal(a) + curvature / fit.information.diagonal(b));
}

/// It is measured from whole pairs, so it holds with draws and with openings that favour a seat.
LinkMatrix scatter_of(const Network& network, const Fit& fit, const Matrix& influence) {
  LinkMatrix scatter = fit.information.zeros();
  for (std::size_t i = 0; i < network.links.size(); ++i) {
    const Link& link = network.links[i];
    const Evidence& evidence = *network.evidence[i];
    const double score = logistic(fit.strengths[link.a] - fit.strengths[link.b]);
    const double spread = score * (1 - score);
    const auto games = static_cast<double>(evidence.games());
    const double unit_games = games / static_cast<double>(evidence.units());
    // Fitting hides `leverage` units' worth of spread. They are put back at the most that a unit
    // can vary, so that results which are all alike do not pass for certainty.
    const double leverage = leverage_of(link, link.games * spread, fit, influence);
    scatter.link(link.a, link.b,
                 evidence.squared_residuals(score) + (link.games - games) / 4 +
                     leverage * unit_games * unit_games * spread);
  }
  return scatter;
}

/// Each bot's strength less the mean of its group.
std::vector<double> centred_strengths(const Network& network, const Fit& fit) {
  std::vector<double> sums(network.bots());
  std::vector<int> members(network.bots());
  for (int bot = 0; bot < network.bots(); ++bot) {
    sums[network.group[bot]] += fit.strengths[bot];
    ++members[network.group[bot]];
  }
  std::vector<double> centred = fit.strengths;
  for (int bot = 0; bot < network.bots(); ++bot)
    centred[bot] -= sums[network.group[bot]] / members[network.group[bot]];
  return centred;
}

/// Bots that are paired because they look equal tell little about the scale of the ratings, and
/// maximum likelihood then stretches it. This is each bot's share of the stretch: how far it would
/// move under a normal prior as wide as the field.
std::vector<double> likely_stretch(const Network& network, const Fit& fit,
                                   const LinkMatrix& scatter) {
  constexpr double kNarrowestSpread = 50 / kEloPerLogit;
  // In simulated leagues of close bots, 91% of the intervals held with one round, and 98% with two.
  constexpr int kRounds = 2;
  const int bots = network.bots();
  double scattered = 0;
  double curvature = 0;
  int freedom = -2;  // As in the James-Stein estimate.
  for (int bot = 0; bot < bots; ++bot) {
    scattered += scatter.diagonal(bot);
    curvature += fit.information.diagonal(bot);
    freedom += network.group[bot] != bot;
  }
  std::vector<double> stretch(bots);
  if (freedom <= 0) return stretch;
  // The fit counts every game as independent. With `scoring: seeds`, that is twice too much.
  const double dispersion = std::max(1.0, scattered / curvature);
  const std::vector<double> centred = centred_strengths(network, fit);
  // The field looks wider than it is, so its width is measured again without the stretch so far.
  for (int round = 0; round < kRounds; ++round) {
    double squares = 0;
    for (int bot = 0; bot < bots; ++bot) squares += std::pow(centred[bot] - stretch[bot], 2);
    const double precision =
        dispersion / std::max(squares / freedom, kNarrowestSpread * kNarrowestSpread);
    LinkMatrix information = fit.information;
    std::vector<double> pull(bots);
    for (int bot = 0; bot < bots; ++bot) {
      information.diagonal(bot) += precision;
      pull[bot] = precision * centred[bot];
    }
    stretch = information.solve(pull);
  }
  return stretch;
}

/// A bot that handles an opening well does so each time that it meets it, so its results from one
/// opening go together. This sums up the covariance that the ratings get from that.
class SharedOpenings {
 public:
  SharedOpenings(const Fit& fit, const Matrix& influence)
      : fit_(fit),
        influence_(influence),
        together_(influence.rows()),
        apart_(fit.information.zeros()),
        sampled_units_(influence.columns()),
        overlap_(influence.columns()) {}

  /// `results` are all those from one opening.
  void add(std::span<const OpeningResult> results) {
    struct Sum {
      double surplus = 0;
      double units = 0;
    };
    std::map<int, Sum> of_bot;
    for (const OpeningResult& result : results) {
      const Evidence& counted = result.counted;
      const double surplus =
          counted.points() - static_cast<double>(counted.games()) * score_in(result);
      of_bot[result.bot].surplus += surplus;
      of_bot[result.opponent].surplus -= surplus;
      for (const int bot : {result.bot, result.opponent})
        of_bot[bot].units += static_cast<double>(counted.units());
    }
    bool is_shared = false;
    for (const auto& [bot, sum] : of_bot) {
      sampled_units_[bot] += sum.units;
      overlap_[bot] += sum.units * sum.units * (sum.units - 1);
      is_shared = is_shared || sum.units > 1;
    }
    if (!is_shared) return;

    is_empty_ = false;
    std::vector<double> shift(influence_.rows());
    for (int row = 0; row < influence_.rows(); ++row) {
      for (const auto& [bot, sum] : of_bot) shift[row] += influence_(row, bot) * sum.surplus;
    }
    together_.add_outer(shift, shift);
    for (const OpeningResult& result : results)
      apart_.link(result.bot, result.opponent, result.counted.squared_residuals(score_in(result)));
  }

  /// The openings that were added are `share` of all.
  std::optional<Matrix> covariance(double share, const Network& network, const LinkMatrix& scatter,
                                   const Matrix& contrasts) const {
    if (is_empty_) return std::nullopt;
    const Matrix apart = apart_.between(influence_);
    Matrix sum = hidden_variances(network, scatter).between(contrasts);
    for (std::size_t i = 0; i < sum.cells().size(); ++i)
      sum.cells()[i] = (sum.cells()[i] + together_.cells()[i] - apart.cells()[i]) / share;
    return sum;
  }

 private:
  double score_in(const OpeningResult& result) const {
    return logistic(fit_.strengths[result.bot] - fit_.strengths[result.opponent]);
  }

  /// Fitting hides one opening's worth of this effect for each bot. It is put back at the most
  /// that it can be, which is half of a unit's variance; the other half is the opponent's.
  LinkMatrix hidden_variances(const Network& network, const LinkMatrix& scatter) const {
    std::vector<double> units(network.bots());
    for (std::size_t i = 0; i < network.links.size(); ++i) {
      for (const int bot : {network.links[i].a, network.links[i].b})
        units[bot] += static_cast<double>(network.evidence[i]->units());
    }
    LinkMatrix hidden = scatter.zeros();
    for (int bot = 0; bot < network.bots(); ++bot) {
      if (overlap_[bot] == 0 || units[bot] == 0) continue;
      const double curvature = fit_.information.diagonal(bot);
      hidden.diagonal(bot) = overlap_[bot] / sampled_units_[bot] * scatter.diagonal(bot) /
                             (2 * units[bot] * curvature * curvature);
    }
    return hidden;
  }

  const Fit& fit_;
  const Matrix& influence_;
  bool is_empty_ = true;
  Matrix together_;   ///< The covariance, if each opening is one observation.
  LinkMatrix apart_;  ///< The scatter of the same results, if each unit is one.
  std::vector<double> sampled_units_;
  /// For each bot, the ordered couples of its units that share an opening, each times the units
  /// from that opening.
  std::vector<double> overlap_;
};

}  // namespace

Uncertainty::Uncertainty(const Network& network, const Fit& fit, const Matrix& contrasts,
                         const OpeningSample& sample, bool paired_by_results) {
  // Games show only differences, so one bot of each group is held. No contrast depends on which.
  LinkMatrix information = fit.information;
  for (int bot = 0; bot < network.bots(); ++bot)
    information.diagonal(bot) += network.group[bot] == bot ? 1 : 0;
  const Matrix influence = information.solve(contrasts);
  const LinkMatrix scatter = scatter_of(network, fit, influence);
  independent_ = scatter.between(influence);
  if (paired_by_results) {
    const std::vector<double> stretch = contrasts.times(likely_stretch(network, fit, scatter));
    independent_.add_outer(stretch, stretch);
  }

  SharedOpenings shared(fit, influence);
  for (auto start = sample.results.begin(); start != sample.results.end();) {
    const auto end = std::find_if(start, sample.results.end(), [&](const OpeningResult& result) {
      return result.opening != start->opening;
    });
    shared.add({start, end});
    start = end;
  }
  shared_ = shared.covariance(sample.share, network, scatter, contrasts);
}

// What a few openings add is a rough estimate, so it may widen an error but never narrow it.
double Uncertainty::variance(int bot) const {
  return independent_(bot, bot) + (shared_ ? std::max((*shared_)(bot, bot), 0.0) : 0);
}

double Uncertainty::variance_of_lead(int bot, int other) const {
  return independent_.across(bot, other) +
         (shared_ ? std::max(shared_->across(bot, other), 0.0) : 0);
}

}  // namespace congkak::arena
