#pragma once

#include <cstdint>
#include <string_view>

#include "arena/common/model/tournament_spec.hpp"
#include "arena/ratings/evidence.hpp"

namespace congkak::arena {

enum class Verdict : std::uint8_t { open, h0, h1 };

/// `open`, `H0` or `H1`.
std::string_view to_string(Verdict verdict);

/// The log-likelihood ratios at which a sequential test stops.
struct SprtBounds {
  double lower = 0;
  double upper = 0;

  Verdict verdict(double llr) const;
};

SprtBounds sprt_bounds(const SprtSpec& test);

/// The generalised log-likelihood ratio of `elo1` against `elo0`; 0 without a game.
double log_likelihood_ratio(const Evidence& evidence, const SprtSpec& test);

}  // namespace congkak::arena
