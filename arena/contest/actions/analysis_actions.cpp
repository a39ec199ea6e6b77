#include "arena/contest/actions/analysis_actions.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/moment.hpp"
#include "arena/contest/actions/denied.hpp"
#include "arena/store/hosting/analyses.hpp"

namespace congkak::arena {

void require_own_loss(const Database& database, std::int64_t team, std::int64_t game) {
  if (!may_ask_for_analysis(database, team, game))
    throw Denied(Denied::Cause::unknown, "you have no such loss");
}

void ask_for_analysis(const Database& database, std::int64_t team, std::int64_t game) {
  constexpr std::int64_t kSecondsInAnHour = 3600, kSecondsForOne = 10;
  constexpr int kMostAnHour = 30, kMostWaiting = 3;
  Transaction transaction(database);
  require_own_loss(database, team, game);
  if (const auto earlier = find_analysis(database, game); earlier && earlier->asked) return;
  const std::int64_t now = unix_now();
  const auto lately = analyses_of(database, team, now - kSecondsInAnHour + 1);
  if (std::ssize(lately) >= kMostAnHour) {
    throw Denied(Denied::Cause::too_often,
                 fmt::format("a team can have {} games analysed an hour", kMostAnHour),
                 lately.front().asked.value_or(now) + kSecondsInAnHour - now);
  }
  if (std::ranges::count(lately, false, &Analysis::is_done) >= kMostWaiting) {
    throw Denied(Denied::Cause::too_often,
                 fmt::format("{} of your games are waiting for the solver already", kMostWaiting),
                 kSecondsForOne);
  }
  queue_analysis(database, game, team, now);
  transaction.commit();
}

}  // namespace congkak::arena
