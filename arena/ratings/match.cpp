#include "arena/ratings/match.hpp"

#include "arena/ratings/elo.hpp"

namespace congkak::arena {

std::optional<MatchEstimate> estimate_match(const Evidence& evidence, double widening) {
  if (evidence.games() == 0) return std::nullopt;
  const auto games = static_cast<double>(evidence.games());
  const double score = evidence.points() / games;
  const double deviation = widening * std::sqrt(evidence.squared_residuals(score)) / games;
  const double low = score - kZ95 * deviation;
  const double high = score + kZ95 * deviation;
  if (deviation > 0 && low > 0 && high < 1) {
    return MatchEstimate{elo_of_score(score), (elo_of_score(high) - elo_of_score(low)) / 2,
                         normal_cdf((score - 0.5) / deviation)};
  }
  // The results are too few or too much alike to show their own spread. They get the prior and
  // the allowance for unseen results that a pool's ratings have, so the two agree.
  const double virtual_draws = score == 0 || score == 1 ? 1 : 0;
  const double all_games = games + virtual_draws;
  const double fitted = (evidence.points() + virtual_draws / 2) / all_games;
  const double spread = fitted * (1 - fitted);
  const double unit_games = games / static_cast<double>(evidence.units());
  const double variance =
      evidence.squared_residuals(fitted) + virtual_draws / 4 + unit_games * unit_games * spread;
  const double elo = elo_of_score(fitted);
  const double elo_deviation = widening * kEloPerLogit * std::sqrt(variance) / (all_games * spread);
  return MatchEstimate{elo, kZ95 * elo_deviation, normal_cdf(elo / elo_deviation)};
}

}  // namespace congkak::arena
