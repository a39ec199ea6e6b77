#pragma once

#include <algorithm>
#include <string>

#include <fmt/format.h>

namespace congkak::arena {

/// To a tenth of a percent. Only all is 100.0% and only none 0.0%, so no lost game is rounded away.
inline std::string percent_text(double share) {
  const double shown = share > 0 && share < 1 ? std::clamp(share, 0.001, 0.999) : share;
  return fmt::format("{:.1f}%", 100 * shown);
}

}  // namespace congkak::arena
