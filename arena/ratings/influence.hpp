#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "arena/ratings/scale.hpp"

namespace congkak::arena {

/// How far one bot's rating may be from the truth, in squared log-odds.
struct Variance {
  double of_rating = 0;
  double of_lead = 0;  ///< Over its rival.
};
using Variances = std::vector<Variance>;

/// How the ratings move when bots get more points than they should. Each function gives the
/// variances that one kind of luck causes. They are exact, unless the fit's solver is `iterative`.
class Influence {
 public:
  /// Points above those expected, by bot.
  using Surplus = std::map<int, double>;

  /// Variances are computed for as many of the first bots as `rivals` has. A bot's rival is one of
  /// them, in its own group.
  Influence(const Network& network, const Fit& fit, const Scale& scale, std::vector<int> rivals);

  bool is_exact() const { return exact_.has_value(); }
  /// The share of a link's results that the fit explains by moving the two ratings, from 0 to 1.
  double leverage(const Link& link, double curvature) const;

  /// The surpluses have the covariance `scatter`.
  Variances of_scatter(const LinkMatrix& scatter) const;
  /// Each of these surpluses comes or not, independently.
  Variances of_surpluses(const std::vector<Surplus>& surpluses) const;
  /// All strengths move together by this much.
  Variances of_shift(std::span<const double> strengths) const;
  /// Each strength moves by itself, with this variance.
  Variances of_own_noise(std::span<const double> variances) const;

 private:
  int rows() const { return static_cast<int>(rivals_.size()); }
  void add_squares(Variances& sums, std::span<const double> leads, double weight) const;
  Variances sample_scatter(const LinkMatrix& scatter) const;

  const Fit& fit_;
  const Scale& scale_;
  std::vector<int> rivals_;
  LinkMatrix information_;       ///< The fit's, with one bot of each group held in place.
  std::optional<Matrix> exact_;  ///< How far a point for the column's bot moves the row's rating.
};

}  // namespace congkak::arena
