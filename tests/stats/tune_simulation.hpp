#pragma once

#include <cmath>
#include <deque>
#include <string>
#include <vector>

#include "arena/ratings/ratings.hpp"
#include "arena/ratings/spsa.hpp"

namespace congkak::arena::simulation {

/// A made-up bot whose strength falls with the square of each parameter's distance from its best
/// value. Each starts 40% of its range away, and together they cost 100 Elo there. Every other one
/// is an integer, and all have the default gains.
class TunableBot {
 public:
  static constexpr double kEloOnOffer = 100;

  explicit TunableBot(int count) {
    for (int i = 0; i < count; ++i) {
      const bool integer = i % 2 == 1;
      const double range = integer ? 10.0 * (i + 1) : i + 1.0;
      const bool rises = i % 4 < 2;
      parameters_.push_back({.name = std::to_string(i),
                             .start = range * (rises ? 2 : 8) / 10,
                             .max = range,
                             .integer = integer,
                             .c_end = range / 20});
      best_.push_back(range * (rises ? 6 : 4) / 10);
    }
  }

  /// The share of the Elo on offer that a tune gains. Eight pairs are in play at once.
  double share_recovered(std::int64_t pairs, std::uint64_t seed) const {
    Spsa spsa(parameters_, pairs, std::to_string(seed));
    Random random(seed);
    std::deque<TunePair> in_play;
    for (std::int64_t number = 0; number < pairs; ++number) {
      const auto sides = spsa.sides(number);
      const double score = score_of_elo(elo(sides[0]) - elo(sides[1]));
      TunePair& pair = in_play.emplace_back(TunePair{.number = number});
      for (int game = 0; game < 2; ++game) pair.lead += random.fraction() < score ? 1 : -1;
      if (in_play.size() < 8) continue;
      spsa.update(in_play.front());
      in_play.pop_front();
    }
    for (const TunePair& pair : in_play) spsa.update(pair);
    std::vector<double> values = spsa.point().values;
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] = usable_value(parameters_[i], values[i]);
    return 1 + elo(values) / kEloOnOffer;
  }

 private:
  double elo(const std::vector<double>& values) const {
    double lost = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const double off = (values[i] - best_[i]) / (parameters_[i].start - best_[i]);
      lost += off * off;
    }
    return -kEloOnOffer * lost / static_cast<double>(values.size());
  }

  std::vector<TuneParameter> parameters_;
  std::vector<double> best_;
};

}  // namespace congkak::arena::simulation
