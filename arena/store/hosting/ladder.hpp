#pragma once

#include <string>
#include <vector>

#include "arena/store/database.hpp"

namespace congkak::arena {

/// A time at which a version was on the ladder, and the rating that it has now.
struct LadderRating {
  int version = 0;
  std::int64_t time = 0;
  double elo = 0;
  double error = 0;
  std::int64_t games = 0;
};

/// Records that a version has played on the ladder in this hour, for the plot of its team's
/// history.
void note_ladder_play(const Database& database, const std::string& contest, std::int64_t version,
                      std::int64_t now);
/// Marks the ladder as unfinished, and as the tournament that ran last. Pages then notice that its
/// entries have changed.
void reopen_ladder(const Database& database, std::int64_t ladder);
/// Oldest first. A version's strength does not change, so each time has its best estimate, which is
/// today's. That also puts all the times on one scale.
std::vector<LadderRating> ladder_ratings(const Database& database, const std::string& contest,
                                         const std::string& bot);

/// Differs after any change to who plays with which version: a submission, a ruling, an extension,
/// a team's choice.
std::string entrants_stamp(const Database& database);
/// Differs after another connection has written anything.
std::int64_t change_count(const Database& database);

}  // namespace congkak::arena
