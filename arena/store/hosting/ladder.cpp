#include "arena/store/hosting/ladder.hpp"

namespace congkak::arena {

void note_ladder_play(const Database& database, const std::string& contest, std::int64_t version,
                      std::int64_t now) {
  database
      .query(R"sql(
      INSERT OR REPLACE INTO ladder_rating (contest, version_id, hour, time)
      VALUES (?1, ?2, ?3 / 3600, ?3))sql",
             contest, version, now)
      .run();
}

void reopen_ladder(const Database& database, std::int64_t ladder) {
  database
      .query(R"sql(
      UPDATE tournament SET finished = NULL, conclusion = NULL,
        last_run = (SELECT max(last_run) + 1 FROM tournament)
      WHERE id = ?)sql",
             ladder)
      .run();
}

std::vector<LadderRating> ladder_ratings(const Database& database, const std::string& contest,
                                         const std::string& bot) {
  Query row = database.query(R"sql(
    SELECT version, past.time, now.elo, now.error, now.games
    FROM bots CROSS JOIN ladder_rating past USING (version_id)
      JOIN contest c ON c.name = past.contest
      JOIN tournament t ON t.contest_id = c.id AND t.role = 'ladder'
      CROSS JOIN version_rating now ON (now.tournament_id, now.version_id) = (t.id, past.version_id)
    WHERE contest = ? AND bot = ? ORDER BY past.time, version)sql",
                             contest, bot);
  std::vector<LadderRating> ratings;
  while (row.next())
    ratings.push_back({row.small("version"), row.integer("time"), row.real("elo"),
                       row.real("error"), row.integer("games")});
  return ratings;
}

std::string entrants_stamp(const Database& database) {
  Query row = database.query(
      R"sql(
      SELECT json_array((SELECT max(changed) FROM bot), (SELECT count(*) + count(undone) FROM ruling))
        AS stamp)sql");
  return row.next() ? row.text("stamp") : "";
}

std::int64_t change_count(const Database& database) {
  return database.number("PRAGMA data_version").value();
}

}  // namespace congkak::arena
