#pragma once

#include "arena/common/model/contest_spec.hpp"
#include "arena/reports/output/value.hpp"
#include "arena/store/hosting/challenges.hpp"

namespace congkak::arena {

/// The JSON about a team's challenges and trials. Only the team and the organiser may see it.

/// Its score and its games, for a list.
Value challenge_summary(const Database& database, const ContestSpec& contest,
                        const Challenge& challenge);

/// Also with all that the team's bot and its build printed.
Value challenge_document(const Database& database, const ContestSpec& contest,
                         const Challenge& challenge);

}  // namespace congkak::arena
