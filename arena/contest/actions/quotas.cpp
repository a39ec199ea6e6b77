#include "arena/contest/actions/quotas.hpp"

#include <algorithm>

#include "arena/store/hosting/challenges.hpp"
#include "arena/store/hosting/uploads.hpp"

namespace congkak::arena {
namespace {

constexpr std::int64_t kSecondsInAnHour = 3600;

Quota quota_after(std::vector<std::int64_t> uses, std::int64_t limit, std::int64_t hours,
                  std::int64_t now) {
  const std::int64_t span = hours * kSecondsInAnHour;
  std::erase_if(uses, [&](std::int64_t time) { return time + span <= now; });
  std::ranges::sort(uses);
  const std::int64_t used = std::min<std::int64_t>(std::ssize(uses), limit);
  return {.limit = limit,
          .hours = hours,
          .left = limit - used,
          .more_at = used == 0 ? std::nullopt : std::optional(uses.end()[-used] + span)};
}

}  // namespace

TeamQuotas quotas_of(const Database& database, const ContestSpec& contest, std::int64_t team,
                     std::int64_t now) {
  std::vector<std::int64_t> uploads, refusals, trials, challenges;
  for (const StoredUpload& upload : uploads_of(database, team)) {
    const bool is_free = upload.outcome == "refused" || upload.outcome == "unchanged";
    (is_free ? refusals : uploads).push_back(upload.sent);
  }
  for (const Challenge& challenge : challenges_of(database, team, now - kSecondsInAnHour))
    (challenge.is_trial ? trials : challenges).push_back(challenge.asked);

  const Hosting& limits = contest.hosting;
  const std::int64_t loose_limit = std::max<std::int64_t>(60, limits.uploads_per_day);
  return {.uploads = quota_after(uploads, limits.uploads_per_day, 24, now),
          .refusals = quota_after(refusals, loose_limit, 1, now),
          .trials = quota_after(trials, limits.challenges_per_hour == 0 ? 0 : loose_limit, 1, now),
          .challenges = quota_after(challenges, limits.challenges_per_hour, 1, now)};
}

}  // namespace congkak::arena
