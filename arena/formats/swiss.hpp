#pragma once

#include "arena/formats/schedule.hpp"

namespace congkak::arena {

struct SwissRow {
  int bot = 0;             ///< An index into the names.
  double points = 0;       ///< 1 for a match won or a bye, 1/2 for a tied match.
  double buchholz = 0;     ///< The sum of its opponents' points. A bye adds the bot's own.
  double game_points = 0;  ///< Scored within its matches.
  int wins = 0;            ///< This and the next two count matches.
  int draws = 0;
  int losses = 0;
  int byes = 0;
};

struct SwissTable {
  /// Best first: by points, then Buchholz, game points and seeding.
  std::vector<SwissRow> rows;
  int rounds_played = 0;  ///< The table holds complete rounds only.
  int rounds = 0;
};

SwissTable swiss_table(const Lineup& lineup, const StoredGames& stored);

}  // namespace congkak::arena
