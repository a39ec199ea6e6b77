#pragma once

#include "arena/contest/grades.hpp"
#include "arena/contest/teams.hpp"
#include "arena/reports/output/value.hpp"
#include "arena/web/cache.hpp"

namespace congkak::arena {

/// The JSON that only a team and the organiser may see.

/// Its deadlines, its versions and their ratings over time, its latest uploads and challenges, and
/// its results in the published stages. Those come from the whole contest's `grades`.
Value team_document(const Database& database, const ContestSpec& contest, const Team& team,
                    Cache<Grades>& grades);

/// The milestones with their common deadlines, and the late days. Anyone may see these.
Value milestones_document(const ContestSpec& contest);
Value late_days_document(const ContestSpec& contest);

}  // namespace congkak::arena
