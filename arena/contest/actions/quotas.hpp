#pragma once

#include <optional>

#include "arena/common/model/contest_spec.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

/// How often a team may do something in any span of so many `hours`.
struct Quota {
  std::int64_t limit = 0;
  std::int64_t hours = 0;
  std::int64_t left = 0;
  std::optional<std::int64_t> more_at;  ///< The Unix time at which `left` next grows, if it can.
};

/// They are apart, so that trying code out never uses up the uploads that count.
struct TeamQuotas {
  Quota uploads;   ///< Those that changed the team's bot, or that still wait for their check.
  Quota refusals;  ///< Refused and unchanged uploads.
  Quota trials;
  Quota challenges;
};

TeamQuotas quotas_of(const Database& database, const ContestSpec& contest, std::int64_t team,
                     std::int64_t now);

}  // namespace congkak::arena
