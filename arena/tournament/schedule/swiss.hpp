#pragma once

#include "arena/tournament/schedule/schedule.hpp"

namespace congkak::arena {

struct SwissRow {
  int bot = 0;             ///< An index into the names.
  double points = 0;       ///< 1 for a match won or a bye, 1/2 for a tied match.
  double buchholz = 0;     ///< The sum of its opponents' points. A bye adds the bot's own.
  double game_points = 0;  ///< Scored within its matches.
  int wins = 0;            ///< Matches, as are the next two.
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

/// `swiss.rounds`, or the default for this many bots.
int swiss_round_count(const TournamentSpec& spec, int bots);

std::unique_ptr<Schedule> make_swiss(const TournamentSpec& spec,
                                     const std::vector<std::string>& names);

SwissTable swiss_table(const TournamentSpec& spec, const std::vector<std::string>& names,
                       const StoredGames& stored);

}  // namespace congkak::arena
