#include "arena/store/hosting/ladder.hpp"

namespace congkak::arena {

void note_ladder_ratings(const Database& database, const std::string& contest, std::int64_t ladder,
                         std::int64_t now) {
  database
      .query(
          "INSERT OR REPLACE INTO ladder_rating (contest, version_id, hour, time, elo, error, "
          "games) "
          "SELECT ?1, version_id, ?3 / 3600, ?3, elo, error, games FROM rating WHERE tournament_id "
          "= ?2 AND elo NOT NULL",
          contest, ladder, now)
      .run();
}

std::vector<LadderRating> ladder_ratings(const Database& database, const std::string& contest,
                                         const std::string& bot) {
  Query row = database.query(
      "SELECT version, time, elo, error, games FROM bots CROSS JOIN ladder_rating USING "
      "(version_id) "
      "WHERE contest = ? AND bot = ? ORDER BY time, version",
      contest, bot);
  std::vector<LadderRating> ratings;
  while (row.next())
    ratings.push_back({row.small(0), row.integer(1), row.real(2), row.real(3), row.integer(4)});
  return ratings;
}

std::string entrants_stamp(const Database& database) {
  Query row = database.query(
      "SELECT json_array((SELECT max(id) FROM submission WHERE version_id NOT NULL), (SELECT "
      "count(*) + count(undone) FROM ruling), "
      "(SELECT group_concat(id) FROM bot WHERE retired NOT NULL), "
      "(SELECT group_concat(json_array(name, deadline, final_version)) FROM team WHERE "
      "coalesce(deadline, final_version) NOT NULL))");
  return row.next() ? row.text(0) : "";
}

std::int64_t change_count(const Database& database) {
  return database.number("PRAGMA data_version").value();
}

}  // namespace congkak::arena
