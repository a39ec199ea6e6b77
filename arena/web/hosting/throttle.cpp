#include "arena/web/hosting/throttle.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/moment.hpp"
#include "arena/common/words.hpp"
#include "arena/web/http/messages.hpp"

namespace congkak::arena {

void refuse_for_now(const std::string& message, std::int64_t seconds) {
  seconds = std::max<std::int64_t>(seconds, 1);
  const std::string wait = seconds <= 120    ? counted(seconds, "second")
                           : seconds <= 7200 ? counted((seconds + 59) / 60, "minute")
                                             : counted((seconds + 3599) / 3600, "hour");
  throw HttpError(429, fmt::format("{}; try again in {}", message, wait),
                  {{"Retry-After", std::to_string(seconds)}});
}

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
  refuse_for_now("too many " + what_,
                 std::ranges::find(events_, asker, &Event::asker)->time + seconds_ - unix_now());
}

void Throttle::count(const std::string& asker) {
  const std::lock_guard lock(mutex_);
  events_.push_back({unix_now(), asker});
}

}  // namespace congkak::arena
