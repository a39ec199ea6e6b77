#include "arena/web/hosting/throttle.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/moment.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/actions/denied.hpp"

namespace congkak::arena {

void Throttle::forget_old() {
  constexpr std::size_t kMostRemembered = 20'000;
  while (!events_.empty() &&
         (events_.front().time + seconds_ <= unix_now() || events_.size() > kMostRemembered))
    events_.pop_front();
}

void Throttle::require_room(const std::string& asker) {
  const std::lock_guard lock(mutex_);
  forget_old();
  if (static_cast<std::size_t>(std::ranges::count(events_, asker, &Event::asker)) < most_) return;
  throw Denied(Denied::Cause::too_often, "too many " + what_,
               std::ranges::find(events_, asker, &Event::asker)->time + seconds_ - unix_now());
}

void Throttle::count(const std::string& asker) {
  const std::lock_guard lock(mutex_);
  events_.push_back({unix_now(), asker});
}

}  // namespace congkak::arena
