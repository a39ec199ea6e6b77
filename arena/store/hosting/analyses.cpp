#include "arena/store/hosting/analyses.hpp"

#include <algorithm>

namespace congkak::arena {
namespace {

Analysis analysis_in(const Query& row) {
  return {row.integer("game_id"), row.maybe<std::int64_t>("asked"), row.flag("done")};
}

}  // namespace

std::optional<Analysis> find_analysis(const Database& database, std::int64_t game) {
  Query row = database.query("SELECT * FROM analysis WHERE game_id = ?", game);
  return row.next() ? std::optional(analysis_in(row)) : std::nullopt;
}

std::optional<Analysis> next_analysis(const Database& database) {
  Query row = database.query(R"sql(
    SELECT * FROM analysis WHERE NOT done ORDER BY asked IS NULL, asked, game_id LIMIT 1)sql");
  return row.next() ? std::optional(analysis_in(row)) : std::nullopt;
}

void end_analysis(const Database& database, const Analysis& analysis) {
  database
      .query("UPDATE analysis SET done = TRUE WHERE game_id = ? AND asked IS ?", analysis.game,
             analysis.asked)
      .run();
}

bool may_ask_for_analysis(const Database& database, std::int64_t team, std::int64_t game) {
  constexpr const char* kSql = R"sql(
    SELECT 1 FROM game g
      JOIN tournament t ON t.id = g.tournament_id
      JOIN team ON team.id = ?1 AND team.contest_id = t.contest_id
      JOIN version loser ON loser.id = iif(g.result = g.number % 2, g.second, g.first)
    WHERE g.id = ?2 AND (
      t.team_id = team.id
      OR g.result IN (0, 1) AND loser.bot_id = team.bot_id
        AND (t.role = 'ladder' OR t.role = 'stage' AND t.published)))sql";
  return database.number(kSql, team, game).has_value();
}

void queue_analysis(const Database& database, std::int64_t game, std::int64_t team,
                    std::int64_t now) {
  database
      .query(R"sql(
      INSERT INTO analysis (game_id, team_id, asked) VALUES (?1, ?2, ?3)
      ON CONFLICT DO UPDATE SET team_id = ?2, asked = ?3, done = FALSE)sql",
             game, team, now)
      .run();
}

std::vector<Analysis> analyses_of(const Database& database, std::int64_t team, std::int64_t since) {
  std::vector<Analysis> analyses;
  for (Query row = database.query(
           "SELECT * FROM analysis WHERE team_id = ? AND asked >= ? ORDER BY asked", team, since);
       row.next();)
    analyses.push_back(analysis_in(row));
  return analyses;
}

std::int64_t pick_losses(const Database& database, const std::string& ladder, std::int64_t after,
                         int most) {
  constexpr std::int64_t kGamesAtOnce = 5000;
  // A pair is looked at when its later game is read.
  constexpr const char* kLosses = R"sql(
    WITH loss AS (
      SELECT g.id, t.id AS ladder, t.scoring,
        iif(g.result = g.number % 2, g.second, g.first) AS version_id,
        iif(g.result = g.number % 2, 1, -1) * iif(later.number % 2, -1, 1)
          * (later.south_home - later.north_home - earlier.south_home + earlier.north_home)
          AS winners_lead_in_pair
      FROM game later NOT INDEXED
        CROSS JOIN tournament t ON t.id = later.tournament_id
        CROSS JOIN game earlier INDEXED BY game_key
          ON (earlier.tournament_id, earlier.first, earlier.second, earlier.round, earlier.number)
           = (t.id, later.first, later.second, later.round, later.number + 1 - later.number % 2 * 2)
        CROSS JOIN game g ON g.id IN (earlier.id, later.id)
      WHERE later.id > ?2 AND later.id <= ?3 AND t.name = ?1 AND earlier.id < later.id
        AND NOT (earlier.voided OR later.voided) AND max(earlier.reason, later.reason) <= 1
        AND g.result IN (0, 1))
    SELECT loss.id, loss.version_id FROM loss
      CROSS JOIN entry e ON (e.tournament_id, e.version_id) = (loss.ladder, loss.version_id)
      CROSS JOIN version v ON v.id = loss.version_id
    WHERE (scoring != 'seeds' OR winners_lead_in_pair > 0)
      AND NOT (e.removed OR e.replaced OR e.disqualified)
      AND EXISTS (SELECT 1 FROM team WHERE bot_id = v.bot_id)
      AND (SELECT count(*) FROM analysis WHERE version_id = v.id) < ?4
    ORDER BY loss.id)sql";
  const std::int64_t last =
      std::min(after + kGamesAtOnce, database.number("SELECT max(id) FROM game").value_or(0));
  std::vector<std::pair<std::int64_t, std::int64_t>> losses;
  for (Query row = database.query(kLosses, ladder, after, last, most); row.next();)
    losses.emplace_back(row.integer("id"), row.integer("version_id"));
  if (losses.empty()) return last;

  Transaction transaction(database);
  Query insert(database, R"sql(
    INSERT OR IGNORE INTO analysis (game_id, version_id)
    SELECT id, ?2 FROM game
    WHERE id = ?1 AND (SELECT count(*) FROM analysis WHERE version_id = ?2) < ?3)sql");
  for (const auto& [game, version] : losses) insert.with(game, version, most).run();
  transaction.commit();
  return last;
}

std::int64_t last_picked_loss(const Database& database) {
  return database.number("SELECT max(game_id) FROM analysis WHERE version_id NOT NULL").value_or(0);
}

}  // namespace congkak::arena
