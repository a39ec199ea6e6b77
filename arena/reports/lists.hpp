#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "arena/reports/output/sheet.hpp"
#include "arena/store/ratings.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {

Sheet tournaments_sheet(const Database& database, const std::vector<std::int64_t>& tournaments);
/// The list of tournaments for a terminal, with progress written as `30 of 60`.
Sheet tournaments_table(const Database& database, const std::vector<std::int64_t>& tournaments);

/// Lists every version, or those of one tournament, and each bot whose last submission was refused.
/// Names are sorted by bytes for CSV and JSON, and in dictionary order for a table.
Sheet bots_sheet(const Database& database, const std::optional<StoredTournament>& tournament,
                 bool for_people = false);
/// The same for the bots with these names, without commands and refusals, which hold the machine's
/// paths. Only the newest challenges count among their games.
Sheet public_bots_sheet(const Database& database, const std::vector<std::string>& names);
Sheet attempts_sheet(const Database& database);

/// A bot's rating in each tournament, oldest first, and pooled over tournaments with the same
/// rules, time and scoring. An empty name stands for every bot.
Sheet history_sheet(const Database& database, const std::vector<std::int64_t>& tournaments,
                    const SubmissionRef& bot);

/// How an entry did in one tournament.
struct HistoryFigures {
  RatingRow own;
  std::int64_t bots = 0;
  RatingRow pooled;
  Value place;
};
/// For a history whose figures are already known. `any_placed` shows the column `place` in a table.
Row history_row(const StoredTournament& tournament, const Entry& entry,
                const HistoryFigures& figures);
Sheet history_sheet(std::vector<Row> rows, bool any_placed);

}  // namespace congkak::arena
