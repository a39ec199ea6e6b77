#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "arena/reports/output/sheet.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {

Sheet tournaments_sheet(const Database& database, const std::vector<std::int64_t>& tournaments);
/// The same for people, with the games as `30 of 60`.
Sheet tournaments_table(const Database& database, const std::vector<std::int64_t>& tournaments);

/// Every version, or those of one tournament; and each name whose last submission was refused.
/// Scripts get the names in the order of their bytes, and people in that of a dictionary.
Sheet bots_sheet(const Database& database, const std::optional<StoredTournament>& tournament,
                 bool for_people = false);
Sheet attempts_sheet(const Database& database);

/// A bot's rating in each tournament, oldest first, and pooled over tournaments with the same
/// rules, time and scoring. An empty name stands for every bot.
Sheet history_sheet(const Database& database, const std::vector<std::int64_t>& tournaments,
                    const SubmissionRef& bot);

}  // namespace congkak::arena
