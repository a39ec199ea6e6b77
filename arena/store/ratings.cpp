#include "arena/store/ratings.hpp"

namespace congkak::arena {

void store_ratings(const Database& database, std::int64_t tournament,
                   const std::vector<RatingRow>& rows) {
  database.query("DELETE FROM rating WHERE tournament_id = ?", tournament).run();
  Query add(database, R"sql(
    INSERT INTO rating (tournament_id, version_id, rank, elo, error, score, games, wins, draws,
                        losses, margin, faults)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))sql");
  for (const RatingRow& row : rows) {
    add.with(tournament, row.version_id, row.rank, row.elo, row.error, row.score, row.games,
             row.wins, row.draws, row.losses, row.margin, row.faults)
        .run();
  }
}

std::vector<RatingRow> load_ratings(const Database& database, std::int64_t tournament) {
  std::vector<RatingRow> rows;
  Query row =
      database.query("SELECT * FROM rating WHERE tournament_id = ? ORDER BY rank", tournament);
  while (row.next()) {
    rows.push_back({.version_id = row.integer("version_id"),
                    .rank = row.small("rank"),
                    .elo = row.maybe<double>("elo"),
                    .error = row.maybe<double>("error"),
                    .score = row.maybe<double>("score"),
                    .margin = row.maybe<double>("margin"),
                    .games = row.integer("games"),
                    .wins = row.integer("wins"),
                    .draws = row.integer("draws"),
                    .losses = row.integer("losses"),
                    .faults = row.integer("faults")});
  }
  return rows;
}

}  // namespace congkak::arena
