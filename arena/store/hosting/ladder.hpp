#pragma once

#include <string>
#include <vector>

#include "arena/store/database.hpp"

namespace congkak::arena {

/// A version's rating on the ladder at one time.
struct LadderRating {
  int version = 0;
  std::int64_t time = 0;
  double elo = 0;
  double error = 0;
  std::int64_t games = 0;
};

/// Copies the ladder's stored ratings. A version keeps the last of each hour, also once it is
/// replaced.
void note_ladder_ratings(const Database& database, const std::string& contest, std::int64_t ladder,
                         std::int64_t now);
/// Oldest first.
std::vector<LadderRating> ladder_ratings(const Database& database, const std::string& contest,
                                         const std::string& bot);

/// Differs after any change to who plays with which version: a submission, a ruling, an extension,
/// a team's choice.
std::string entrants_stamp(const Database& database);
/// Differs after another connection has written anything.
std::int64_t change_count(const Database& database);

}  // namespace congkak::arena
