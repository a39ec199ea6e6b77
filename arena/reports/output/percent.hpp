#pragma once

#include <algorithm>
#include <string>

#include <fmt/format.h>

namespace congkak::arena {

/// Rounds to a tenth of a percent, but never to 100.0% or 0.0%, so that a single lost game still
/// shows.
inline std::string percent_text(double share) {
  const double shown = share > 0 && share < 1 ? std::clamp(share, 0.001, 0.999) : share;
  return fmt::format("{:.1f}%", 100 * shown);
}

}  // namespace congkak::arena
