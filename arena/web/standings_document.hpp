#pragma once

#include "arena/reports/placings.hpp"
#include "arena/store/slice.hpp"
#include "arena/tournament/standings/standings.hpp"

namespace congkak::arena {

/// What a tournament's page is made from.
struct RatedField {
  StoredTournament tournament;
  Standings standings;
  std::vector<RatingRow> rows;  ///< Best first.
  PlacingsReport placings;
  Value summary;  ///< Its line in the list of tournaments.
  Value match;
  std::vector<std::string> warnings;
};

/// Rates all the tournament's games.
RatedField rate_field(const Database& database, std::int64_t tournament);
/// Reads a slice of a large ladder's stored standings, as a field that has only those bots. The
/// time that this takes does not depend on the other bots.
RatedField read_ladder_part(const Database& database, std::int64_t ladder, const Slice& slice);

Value standings_table(const RatedField& field, const Slice& slice = {});
/// The JSON of /api/tournament. Its cross-table is among the first bots of the slice.
Value standings_document(const RatedField& field, const Slice& slice = {});

/// A large ladder's rated version against those that it has met and that still play, best first.
/// A reference meets every team, so it gets only the newest.
Sheet opponents_on_ladder(const Database& database, const StoredTournament& ladder,
                          const BotVersion& version);

}  // namespace congkak::arena
