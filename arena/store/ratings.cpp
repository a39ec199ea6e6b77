#include "arena/store/ratings.hpp"

namespace congkak::arena {

void store_ratings(const Database& database, std::int64_t tournament,
                   const std::vector<RatingRow>& rows) {
  database.query("DELETE FROM rating WHERE tournament_id = ?", tournament).run();
  Query add(database,
            "INSERT INTO rating (tournament_id, version_id, rank, elo, error, score, games, wins, "
            "draws, losses, margin, faults) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  for (const RatingRow& row : rows) {
    add.with(tournament, row.version_id, row.rank, row.elo, row.error, row.score, row.games,
             row.wins, row.draws, row.losses, row.margin, row.faults)
        .run();
  }
}

std::vector<RatingRow> load_ratings(const Database& database, std::int64_t tournament) {
  std::vector<RatingRow> rows;
  Query row = database.query(
      "SELECT version_id, rank, elo, error, score, margin, games, wins, draws, losses, faults "
      "FROM rating WHERE tournament_id = ? ORDER BY rank",
      tournament);
  while (row.next()) {
    rows.push_back({row.integer(0), row.small(1), row.maybe<double>(2), row.maybe<double>(3),
                    row.maybe<double>(4), row.maybe<double>(5), row.integer(6), row.integer(7),
                    row.integer(8), row.integer(9), row.integer(10)});
  }
  return rows;
}

}  // namespace congkak::arena
