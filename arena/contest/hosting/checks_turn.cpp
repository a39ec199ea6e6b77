#include "arena/contest/hosting/checks_turn.hpp"

#include <algorithm>

namespace congkak::arena {

void ChecksTurn::lock() {
  constexpr std::chrono::seconds kFirstTurn{2};  // Most checks end within this.
  if (core_ == nullptr) return;
  const std::lock_guard own(mutex_);
  if (checks_++ > 0) return;
  core_->lock();
  ends_at_ = Time::now() + kFirstTurn;
}

void ChecksTurn::unlock() {
  if (core_ == nullptr) return;
  const std::lock_guard own(mutex_);
  if (--checks_ == 0) core_->unlock();
}

void ChecksTurn::give_way(Child& build) {
  constexpr std::chrono::milliseconds kWaitForOtherBuilds{300}, kShortestTurn{200}, kRetry{1000};
  if (core_ == nullptr) return;
  std::unique_lock own(mutex_);
  const auto is_over = [this] { return Time::now() >= ends_at_; };
  if (!is_over()) return;
  build.suspend();
  ++suspended_;
  const bool are_all_suspended = turn_renewed_.wait_for(
      own, kWaitForOtherBuilds, [&] { return suspended_ == checks_ || !is_over(); });
  if (is_over()) {
    // A check that is timing a bot cannot be suspended, so then the turn goes on.
    Time::duration next_turn = kRetry;
    if (are_all_suspended) {
      const auto start = Time::now();
      core_->unlock();
      core_->lock();
      // Builds get as long as the games had, so a build takes at most about twice its time.
      next_turn = std::max<Time::duration>(Time::now() - start, kShortestTurn);
    }
    ends_at_ = Time::now() + next_turn;
    turn_renewed_.notify_all();
  }
  --suspended_;
  build.resume();
}

}  // namespace congkak::arena
