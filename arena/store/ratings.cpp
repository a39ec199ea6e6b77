#include "arena/store/ratings.hpp"

#include <utility>

namespace congkak::arena {
namespace {

void put_rating(Query& put, std::int64_t tournament, const RatingRow& row) {
  put.with(tournament, row.version_id, row.rank, row.elo, row.error, row.score, row.games, row.wins,
           row.draws, row.losses, row.margin, row.faults, row.los, row.group)
      .run();
}

RatingRow rating_in(const Query& row) {
  return {.version_id = row.integer("version_id"),
          .elo = row.maybe<double>("elo"),
          .error = row.maybe<double>("error"),
          .score = row.maybe<double>("score"),
          .margin = row.maybe<double>("margin"),
          .games = row.integer("games"),
          .wins = row.integer("wins"),
          .draws = row.integer("draws"),
          .losses = row.integer("losses"),
          .faults = row.integer("faults"),
          .los = row.maybe<double>("los"),
          .group = row.maybe<int>("group_number")};
}

/// How many bots are rated above `elo`, but not above `most`. An unrated bot is below all.
int count_above(const Database& database, std::int64_t tournament, std::optional<double> elo,
                std::optional<double> most = {}) {
  constexpr const char* kSql = R"sql(
      SELECT count(*) FROM rating INDEXED BY rating_by_elo
      WHERE tournament_id = ? AND round(elo, 3) > round(?, 3) AND round(elo, 3) <= round(?, 3))sql";
  return static_cast<int>(
      database.number(kSql, tournament, elo.value_or(-1e9), most.value_or(1e9)).value());
}

}  // namespace

void store_ratings(const Database& database, std::int64_t tournament,
                   const std::vector<RatingRow>& rows) {
  database.query("DELETE FROM rating WHERE tournament_id = ?", tournament).run();
  Query add(database, R"sql(
      INSERT INTO rating (tournament_id, version_id, rank, elo, error, score, games, wins, draws,
        losses, margin, faults, los, group_number)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))sql");
  for (const RatingRow& row : rows) put_rating(add, tournament, row);
}

void update_rating(const Database& database, std::int64_t tournament, const RatingRow& row) {
  Query update(database, R"sql(
      UPDATE rating SET (rank, elo, error, score, games, wins, draws, losses, margin, faults, los,
        group_number) = (coalesce(nullif(?3, 0), rank), ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14)
      WHERE (tournament_id, version_id) = (?1, ?2))sql");
  put_rating(update, tournament, row);
}

void match_ratings_to_entries(const Database& database, std::int64_t tournament,
                              std::optional<std::int64_t> version) {
  for (const char* sql : {R"sql(
      DELETE FROM rating WHERE tournament_id = ?1 AND version_id IN (
        SELECT version_id FROM entry WHERE tournament_id = ?1 AND version_id BETWEEN ?2 AND ?3
          AND (removed OR replaced OR disqualified)))sql",
                          R"sql(
      INSERT OR IGNORE INTO rating (tournament_id, version_id, rank, games, wins, draws, losses, faults)
      SELECT ?1, version_id, position + 1, 0, 0, 0, 0, 0 FROM entry
      WHERE tournament_id = ?1 AND version_id BETWEEN ?2 AND ?3
        AND NOT (removed OR replaced OR disqualified))sql"})
    database.query(sql, tournament, version.value_or(0), version.value_or(INT64_MAX)).run();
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

std::optional<VersionRating> find_version_rating(const Database& database, std::int64_t ladder,
                                                 std::int64_t version) {
  Query row = database.query(
      "SELECT * FROM version_rating WHERE (tournament_id, version_id) = (?, ?)", ladder, version);
  if (!row.next()) return std::nullopt;
  return VersionRating{version, row.real("elo"), row.maybe<double>("error"), row.integer("games")};
}

std::vector<RatingRow> load_ratings(const Database& database, std::int64_t tournament,
                                    const Slice& slice) {
  constexpr const char* kAll = R"sql(
      SELECT *, round(elo, 3) AS level FROM rating INDEXED BY rating_by_elo
      WHERE tournament_id = ?1 ORDER BY round(elo, 3) DESC LIMIT ?3 OFFSET ?4)sql";
  constexpr const char* kFound = R"sql(
      SELECT r.*, round(elo, 3) AS level FROM bot b CROSS JOIN main.version v ON v.bot_id = b.id
      CROSS JOIN rating r ON (r.tournament_id, r.version_id) = (?1, v.id)
      WHERE b.name LIKE '%' || replace(replace(replace(?2, '!', '!!'), '%', '!%'), '_', '!_') || '%' ESCAPE '!'
      ORDER BY level DESC, v.id LIMIT ?3 OFFSET ?4)sql";
  Query row = database.query(slice.search.empty() ? kAll : kFound, tournament, slice.search,
                             slice.limit, slice.offset);
  std::vector<RatingRow> rows;
  std::optional<double> level;
  while (row.next()) {
    RatingRow rating = rating_in(row);
    const bool is_level =
        std::exchange(level, row.maybe<double>("level")) == row.maybe<double>("level");
    if (is_level && !rows.empty()) {
      rating.rank = rows.back().rank;
    } else if (rows.empty()) {
      rating.rank = 1 + count_above(database, tournament, rating.elo);
    } else if (!slice.search.empty()) {
      rating.rank =
          rows.back().rank + count_above(database, tournament, rating.elo, rows.back().elo);
    } else {
      rating.rank = static_cast<int>(slice.offset + std::ssize(rows) + 1);
    }
    rows.push_back(rating);
  }
  return rows;
}

std::optional<RatingRow> find_rating(const Database& database, std::int64_t tournament,
                                     const std::string& bot) {
  Query row = database.query(R"sql(
      SELECT r.* FROM bots b CROSS JOIN rating r ON r.version_id = b.version_id
      WHERE r.tournament_id = ? AND b.bot = ?)sql",
                             tournament, bot);
  if (!row.next()) return std::nullopt;
  RatingRow rating = rating_in(row);
  rating.rank = 1 + count_above(database, tournament, rating.elo);
  return rating;
}

bool is_large_ladder(const Database& database, std::int64_t tournament) {
  // Earlier releases stored no groups.
  constexpr const char* kSql = R"sql(
      SELECT 1 FROM tournament WHERE id = ?1 AND scale_bots NOT NULL
        AND EXISTS (SELECT 1 FROM rating WHERE tournament_id = ?1 AND group_number NOT NULL)
        AND (SELECT 1 FROM rating WHERE tournament_id = ?1 LIMIT 1 OFFSET ?2))sql";
  return database.number(kSql, tournament, Slice::kPage).has_value();
}

}  // namespace congkak::arena
