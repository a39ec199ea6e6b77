#pragma once

#include <optional>
#include <string_view>

#include "arena/ratings/pairing.hpp"

namespace congkak::arena {

/// One bot's share of the points against another, and how sure that is.
struct ScoreEstimate {
  double score = 0;
  double low = 0;  ///< `low` and `high` are the ends of the 95% interval.
  double high = 1;

  double error() const { return (high - low) / 2; }
  /// `stronger` or `weaker` if the interval leaves out an even score, else `unclear`.
  std::string_view verdict() const;
};

/// The interval is that of estimate_match(), so a repeated game does not narrow it. Gives nothing
/// until a game counts, or with `scoring: seeds` a pair.
std::optional<ScoreEstimate> estimate_score(const Pairing& pairing, Scoring scoring);

}  // namespace congkak::arena
