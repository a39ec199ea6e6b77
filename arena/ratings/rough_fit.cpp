#include "arena/ratings/rough_fit.hpp"

#include <algorithm>

namespace congkak::arena {

std::vector<RoughStrength> rough_fit(int bots, std::span<const Pairing> pairings) {
  constexpr int kSteps = 40;
  constexpr double kPriorInformation = 1 / (kPriorDeviation * kPriorDeviation);
  std::vector<RoughStrength> fit(bots);
  std::vector<double> slope(bots);
  const auto score_in = [&](const Pairing& pairing) {
    return logistic(fit[pairing.bot].strength - fit[pairing.opponent].strength);
  };

  for (int step = 0; step < kSteps; ++step) {
    for (int bot = 0; bot < bots; ++bot) {
      fit[bot].information = kPriorInformation;
      slope[bot] = -kPriorInformation * fit[bot].strength;
    }
    for (const Pairing& pairing : pairings) {
      const auto games = static_cast<double>(pairing.counted.games());
      const double score = score_in(pairing);
      const double surplus = pairing.counted.points() - games * score;
      slope[pairing.bot] += surplus;
      slope[pairing.opponent] -= surplus;
      for (const int bot : {pairing.bot, pairing.opponent})
        fit[bot].information += games * score * (1 - score);
    }
    // Short of Newton's step, since each bot's opponents move towards it at the same time.
    for (int bot = 0; bot < bots; ++bot)
      fit[bot].strength += std::clamp(0.7 * slope[bot] / fit[bot].information, -1.0, 1.0);
  }

  for (const Pairing& pairing : pairings) {
    const double squares = pairing.counted.squared_residuals(score_in(pairing));
    for (const int bot : {pairing.bot, pairing.opponent}) fit[bot].variance += squares;
  }
  for (RoughStrength& bot : fit)
    bot.variance = (bot.variance + kPriorInformation) / (bot.information * bot.information);
  return fit;
}

}  // namespace congkak::arena
