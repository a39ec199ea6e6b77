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

void store_version_ratings(const Database& database, std::int64_t ladder,
                           const std::vector<VersionRating>& ratings) {
  Query put(database, R"sql(
    INSERT INTO version_rating (tournament_id, version_id, elo, error, games) VALUES (?1, ?2, ?3, ?4, ?5)
    ON CONFLICT DO UPDATE SET elo = ?3, error = coalesce(?4, error), games = ?5)sql");
  Query drop(database, "DELETE FROM version_rating WHERE (tournament_id, version_id) = (?, ?)");
  for (const auto& [version, elo, error, games] : ratings)
    (elo ? put.with(ladder, version, elo, error, games) : drop.with(ladder, version)).run();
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
