#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "arena/common/model/contest_spec.hpp"
#include "arena/store/database.hpp"

/// How large a contest will be, before its games are played.
namespace congkak::arena {

struct StageForecast {
  std::int64_t teams = 0;
  std::optional<std::int64_t> games;  ///< Missing if the results decide when it ends.
  /// If every bot uses all its time. Missing too where bots have a number of nodes instead.
  std::optional<double> core_hours;
};

/// One for each stage. A team counts if it has a bot, or may still send one.
std::vector<StageForecast> forecast_stages(const Database& database, const ContestSpec& contest);

/// kMostTeams, unless the references leave less room in a tournament.
std::int64_t most_teams(const ContestSpec& contest);
/// Throws InputError if the teams that count are more than that.
void require_room_for_teams(const Database& database, const ContestSpec& contest);

}  // namespace congkak::arena
