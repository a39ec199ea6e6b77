#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "arena/common/model/tune_results.hpp"
#include "arena/common/model/tune_spec.hpp"
#include "engine/rules/random.hpp"

namespace congkak::arena {

/// Simultaneous perturbation stochastic approximation, with fishtest's gains (docs/tuning.md).
/// Pair n is iteration n + 1. Its signs follow from the seed and n, so several pairs may be under
/// way at once, and their results alone give the values again.
class Spsa {
 public:
  struct Gains {
    double c = 0;  ///< Each side plays this far from the value.
    double r = 0;  ///< A win moves the value by r times c.
  };

  Spsa(std::vector<TuneParameter> parameters, std::int64_t pairs, std::string_view seed);

  Gains gains(std::size_t parameter, std::int64_t pair) const;
  /// Δ: +1 or -1 for each parameter.
  std::vector<int> signs(std::int64_t pair) const;
  /// What the two sides of this pair play with: θ + cΔ, then θ - cΔ.
  std::array<std::vector<double>, 2> sides(std::int64_t pair) const;

  void update(const TunePair& pair);
  TunePoint point() const;
  std::int64_t pairs_counted() const { return counted_; }

 private:
  /// The gains of a parameter whose c_end and r_end are 1.
  Gains unit_gains(std::int64_t pair) const;
  Random random_for(std::int64_t pair, std::uint64_t purpose) const;

  std::vector<TuneParameter> parameters_;
  std::int64_t pairs_;
  std::uint64_t seed_;
  std::int64_t counted_ = 0;
  std::vector<double> values_;
  double unit_variance_ = 0;  ///< The sum of the squares of a unit parameter's steps.
};

/// The value to play with: whole for an integer, else rounded to a thousandth of c_end or finer.
double usable_value(const TuneParameter& parameter, double value);

/// So many standard deviations hold 95% of what chance does.
inline constexpr double kNoiseWidth = 1.96;

/// Whether chance alone would move a value this far from its start less than one time in twenty.
bool is_beyond_noise(const TuneParameter& parameter, double value, double noise);

/// `min` or `max` if the value is within a fiftieth of the range of that bound; else empty.
std::string_view bound_reached(const TuneParameter& parameter, double value);

}  // namespace congkak::arena
