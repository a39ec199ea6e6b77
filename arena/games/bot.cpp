#include "arena/games/bot.hpp"

#include <algorithm>

namespace congkak::arena {

using std::chrono::milliseconds;

milliseconds StartupAllowance::next(milliseconds full) {
  const std::lock_guard lock(mutex_);
  if (hangs_ < 2) return full;
  if (hangs_ >= next_full_at_) {
    next_full_at_ *= 4;
    return full;
  }
  const milliseconds brief = std::clamp(full / 40, milliseconds(100), milliseconds(500));
  return std::min(full, std::max(brief, 3 * slowest_));
}

void StartupAllowance::note_hang() {
  const std::lock_guard lock(mutex_);
  if (hangs_++ == 0) next_full_at_ = 16;
}

void StartupAllowance::note_ready(milliseconds took) {
  const std::lock_guard lock(mutex_);
  hangs_ = 0;
  slowest_ = std::max(slowest_, took);
}

}  // namespace congkak::arena
