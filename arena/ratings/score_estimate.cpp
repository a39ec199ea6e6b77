#include "arena/ratings/score_estimate.hpp"

#include <algorithm>

#include "arena/ratings/elo.hpp"
#include "arena/ratings/match.hpp"

namespace congkak::arena {

std::string_view ScoreEstimate::verdict() const {
  if (low > 0.5) return "stronger";
  return high < 0.5 ? "weaker" : "unclear";
}

std::optional<ScoreEstimate> estimate_score(const Pairing& pairing, Scoring scoring) {
  const Totals totals = pairing.totals(scoring);
  const auto match = estimate_match(pairing.counted);
  if (!match || totals.possible == 0) return std::nullopt;
  const double score = totals.score();
  return ScoreEstimate{score, std::min(score, score_of_elo(match->elo - match->error)),
                       std::max(score, score_of_elo(match->elo + match->error))};
}

}  // namespace congkak::arena
