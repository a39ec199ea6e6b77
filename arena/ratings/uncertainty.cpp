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

/// It is measured from whole pairs, so it holds with draws and with openings that favour a seat.
LinkMatrix scatter_of(const Network& network, const Fit& fit, const Influence& influence) {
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
    const double leverage = influence.leverage(link, link.games * spread);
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
  explicit SharedOpenings(const Fit& fit)
      : fit_(fit),
        apart_(fit.information.zeros()),
        sampled_units_(fit.strengths.size()),
        overlap_(fit.strengths.size()) {}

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

    Influence::Surplus& surplus = together_.emplace_back();
    for (const auto& [bot, sum] : of_bot) surplus[bot] = sum.surplus;
    for (const OpeningResult& result : results)
      apart_.link(result.bot, result.opponent, result.counted.squared_residuals(score_in(result)));
  }

  std::size_t count() const { return together_.size(); }

  /// The openings that were added are `share` of all. What a few of them add is a rough estimate,
  /// so it may widen an error but never narrow it.
  void widen(Variances& variances, double share, const Network& network, const LinkMatrix& scatter,
             const Influence& influence) const {
    if (together_.empty()) return;
    const Variances together = influence.of_surpluses(together_);
    const Variances apart = influence.of_scatter(apart_);
    const Variances hidden = influence.of_own_noise(hidden_variances(network, scatter));
    for (std::size_t bot = 0; bot < variances.size(); ++bot) {
      for (const auto part : {&Variance::of_rating, &Variance::of_lead})
        variances[bot].*part +=
            std::max(0.0, hidden[bot].*part + together[bot].*part - apart[bot].*part) / share;
    }
  }

 private:
  double score_in(const OpeningResult& result) const {
    return logistic(fit_.strengths[result.bot] - fit_.strengths[result.opponent]);
  }

  /// Fitting hides one opening's worth of this effect for each bot. It is put back at the most
  /// that it can be, which is half of a unit's variance; the other half is the opponent's.
  std::vector<double> hidden_variances(const Network& network, const LinkMatrix& scatter) const {
    std::vector<double> units(network.bots());
    for (std::size_t i = 0; i < network.links.size(); ++i) {
      for (const int bot : {network.links[i].a, network.links[i].b})
        units[bot] += static_cast<double>(network.evidence[i]->units());
    }
    std::vector<double> hidden(network.bots());
    for (int bot = 0; bot < network.bots(); ++bot) {
      if (overlap_[bot] == 0 || units[bot] == 0) continue;
      const double curvature = fit_.information.diagonal(bot);
      hidden[bot] = overlap_[bot] / sampled_units_[bot] * scatter.diagonal(bot) /
                    (2 * units[bot] * curvature * curvature);
    }
    return hidden;
  }

  const Fit& fit_;
  std::vector<Influence::Surplus> together_;  ///< With each opening as one observation.
  LinkMatrix apart_;  ///< The scatter of the same results, if each unit is one.
  std::vector<double> sampled_units_;
  /// For each bot, the ordered couples of its units that share an opening, each times the units
  /// from that opening.
  std::vector<double> overlap_;
};

}  // namespace

Variances variances_of(const Network& network, const Fit& fit, const Influence& influence,
                       const OpeningSample& sample, bool paired_by_results) {
  const LinkMatrix scatter = scatter_of(network, fit, influence);
  Variances variances = influence.of_scatter(scatter);
  if (paired_by_results) {
    const Variances stretch = influence.of_shift(likely_stretch(network, fit, scatter));
    for (std::size_t bot = 0; bot < variances.size(); ++bot) {
      variances[bot].of_rating += stretch[bot].of_rating;
      variances[bot].of_lead += stretch[bot].of_lead;
    }
  }

  // In a large field each shared opening takes as long as a step of the fit, so the sample is cut.
  // It is in the order of the openings' hashes, which makes its start a fair sample too.
  const std::size_t most_shared = influence.is_exact() ? SIZE_MAX : 100;
  SharedOpenings shared(fit);
  double seen = 0, added = 0;
  for (auto start = sample.results.begin(); start != sample.results.end(); ++seen) {
    const auto end = std::find_if(start, sample.results.end(), [&](const OpeningResult& result) {
      return result.opening != start->opening;
    });
    if (shared.count() < most_shared) {
      shared.add({start, end});
      ++added;
    }
    start = end;
  }
  if (added > 0) shared.widen(variances, sample.share * added / seen, network, scatter, influence);
  return variances;
}

}  // namespace congkak::arena
