#include "arena/ratings/spsa.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "arena/common/hash.hpp"

namespace congkak::arena {
namespace {

constexpr double kSpsaAlpha = 0.602;
constexpr double kSpsaGamma = 0.101;

double clipped(const TuneParameter& parameter, double value) {
  return std::clamp(value, parameter.min, parameter.max);
}

/// The lower and the higher whole number to play, which always differ: a pair with one value on
/// both sides would move that value at random. Both are rounded by the same draw, `fraction`.
std::pair<double, double> whole_sides(const TuneParameter& parameter, double value, double c,
                                      double fraction) {
  const double reach = std::max(c, 0.5);
  const double low = clipped(parameter, std::floor(value - reach + fraction));
  const double high = clipped(parameter, std::floor(value + reach + fraction));
  if (low < high) return {low, high};
  return high < parameter.max ? std::pair(low, low + 1) : std::pair(high - 1, high);
}

}  // namespace

Spsa::Spsa(std::vector<TuneParameter> parameters, std::int64_t pairs, std::string_view seed)
    : parameters_(std::move(parameters)), pairs_(pairs), seed_(hash_fields({"spsa", seed})) {
  for (const TuneParameter& parameter : parameters_) values_.push_back(parameter.start);
}

Spsa::Gains Spsa::unit_gains(std::int64_t pair) const {
  const auto k = static_cast<double>(pair + 1);
  const auto last = static_cast<double>(pairs_);
  const double stability = std::floor(last / 10);  // A, which fishtest rounds down
  const double c = std::pow(last / k, kSpsaGamma);
  const double a = std::pow((stability + last) / (stability + k), kSpsaAlpha);
  return {c, a / (c * c)};
}

Spsa::Gains Spsa::gains(std::size_t parameter, std::int64_t pair) const {
  const Gains unit = unit_gains(pair);
  return {unit.c * parameters_[parameter].c_end, unit.r * parameters_[parameter].r_end};
}

Random Spsa::random_for(std::int64_t pair, std::uint64_t purpose) const {
  return Random(Random(seed_ + 2 * static_cast<std::uint64_t>(pair) + purpose).next());
}

std::vector<int> Spsa::signs(std::int64_t pair) const {
  Random random = random_for(pair, 0);
  std::vector<int> signs(parameters_.size());
  for (int& sign : signs) sign = 2 * random.below(2) - 1;
  return signs;
}

std::array<std::vector<double>, 2> Spsa::sides(std::int64_t pair) const {
  const double unit_c = unit_gains(pair).c;
  const std::vector<int> deltas = signs(pair);
  Random rounding = random_for(pair, 1);
  std::array sides{values_, values_};
  for (std::size_t i = 0; i < parameters_.size(); ++i) {
    const TuneParameter& parameter = parameters_[i];
    const double c = unit_c * parameter.c_end;
    const auto [low, high] =
        parameter.integer
            ? whole_sides(parameter, values_[i], c, rounding.fraction())
            : std::pair(clipped(parameter, values_[i] - c), clipped(parameter, values_[i] + c));
    sides[0][i] = deltas[i] > 0 ? high : low;
    sides[1][i] = deltas[i] > 0 ? low : high;
  }
  return sides;
}

void Spsa::update(const TunePair& pair) {
  ++counted_;
  if (pair.lead == 0) return;
  const Gains unit = unit_gains(pair.number);
  const double step = unit.r * unit.c * pair.lead;
  unit_variance_ += step * step;
  const std::vector<int> deltas = signs(pair.number);
  for (std::size_t i = 0; i < parameters_.size(); ++i) {
    const TuneParameter& parameter = parameters_[i];
    values_[i] =
        clipped(parameter, values_[i] + step * parameter.r_end * parameter.c_end * deltas[i]);
  }
}

TunePoint Spsa::point() const {
  TunePoint point{.pairs = counted_, .values = values_};
  for (const TuneParameter& parameter : parameters_)
    point.noise.push_back(std::sqrt(unit_variance_) * parameter.r_end * parameter.c_end);
  return point;
}

double usable_value(const TuneParameter& parameter, double value) {
  if (value != parameter.start) {
    const double decimals = std::max(0.0, 3 - std::floor(std::log10(parameter.c_end)));
    const double scale = parameter.integer ? 1 : std::pow(10.0, decimals);
    value = clipped(parameter, std::round(value * scale) / scale);
  }
  return value + 0.0;  // never -0
}

bool is_beyond_noise(const TuneParameter& parameter, double value, double noise) {
  return std::abs(value - parameter.start) > kNoiseWidth * noise;
}

std::string_view bound_reached(const TuneParameter& parameter, double value) {
  const double usable = usable_value(parameter, value);
  const double near = (parameter.max - parameter.min) / 50;
  if (usable <= parameter.min + near) return "min";
  return usable >= parameter.max - near ? "max" : "";
}

}  // namespace congkak::arena
