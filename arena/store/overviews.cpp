#include "arena/store/overviews.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/unicode.hpp"
#include "arena/store/summaries.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {

std::int64_t count_games(const Database& database, std::int64_t tournament) {
  return database.number("SELECT games FROM game_total WHERE tournament_id = ?", tournament)
      .value_or(0);
}

std::int64_t count_void_games(const Database& database, std::int64_t tournament) {
  return database
      .number(R"sql(
      SELECT count(*) FROM ruling r CROSS JOIN ruling_game ON ruling_id = r.id
      WHERE r.tournament_id = ? AND r.undone IS NULL)sql",
              tournament)
      .value();
}

std::int64_t count_rated_entries(const Database& database, std::int64_t tournament) {
  return database
      .number(R"sql(
      SELECT count(*) FROM entry INDEXED BY entry_not_replaced
      WHERE tournament_id = ? AND NOT replaced AND removed = 0 AND disqualified = 0)sql",
              tournament)
      .value();
}

std::int64_t games_of_version(const Database& database, std::int64_t version) {
  // A ladder's reference meets every version, so its rating's count saves adding them all up.
  constexpr std::string_view kSql = R"sql(
      SELECT sum(coalesce(
        (SELECT games FROM version_rating
         WHERE (tournament_id, version_id) = (t.id, ?1) AND games > 2000),
        (SELECT coalesce(sum(games), 0) FROM game_count WHERE (tournament_id, first) = (t.id, ?1)) +
        (SELECT coalesce(sum(games), 0) FROM game_count INDEXED BY game_count_by_second
         WHERE (tournament_id, second) = (t.id, ?1))))
      FROM tournament t WHERE {})sql";
  return database.number(fmt::format(kSql, kIsListed), version).value_or(0);
}

std::map<std::int64_t, std::int64_t> games_by_version(const Database& database,
                                                      std::optional<std::int64_t> tournament) {
  std::map<std::int64_t, std::int64_t> games;
  constexpr const char* kSql = R"sql(
    SELECT first, second, c.games FROM tournament t CROSS JOIN game_count c ON tournament_id = t.id
    WHERE ?1 IS NULL OR t.id = ?1)sql";
  for (Query row = database.query(kSql, tournament); row.next();) {
    games[row.integer("first")] += row.integer("games");
    games[row.integer("second")] += row.integer("games");
  }
  return games;
}

std::string submissions_stamp(const Database& database) {
  Query row = database.query(R"sql(
    SELECT (SELECT max(id) FROM submission WHERE version_id NOT NULL) AS last_accepted,
           (SELECT group_concat(id) FROM bot WHERE retired NOT NULL) AS retired)sql");
  row.next();
  return row.text("last_accepted") + " " + row.text("retired");
}

std::vector<FaultCount> count_faults(const Database& database, std::int64_t tournament) {
  std::vector<FaultCount> counts;
  const std::string source = is_summed(database, tournament)
                                 ? "fault_count"
                                 : "(" + fault_counts_sql("tournament_id = ?1") + ")";
  // With min(), SQLite takes the other columns from the row that has the minimum.
  constexpr std::string_view kSql = R"sql(
    SELECT iif(by_second, b.bot, a.bot) AS bot, r.name AS reason, sum(faults) AS faults,
           min(first_game) AS first_game, f.detail, f.output
    FROM {} c
      CROSS JOIN entries a ON (a.tournament_id, a.version_id) = (?1, c.first)
      CROSS JOIN entries b ON (b.tournament_id, b.version_id) = (?1, c.second)
      CROSS JOIN game g ON g.id = c.first_game
      CROSS JOIN fault f ON f.game_id = g.id AND f.seat = (by_second != g.number % 2)
      CROSS JOIN reason r ON r.id = c.reason
    WHERE c.tournament_id = ?1 AND a.status = 'rated' AND b.status = 'rated'
    GROUP BY 1, 2)sql";
  for (Query row = database.query(fmt::format(kSql, source), tournament); row.next();) {
    counts.push_back({.bot = row.text("bot"),
                      .reason = row.text("reason"),
                      .count = row.integer("faults"),
                      .first_game = row.integer("first_game"),
                      .first_detail = row.text("detail"),
                      .first_output = row.text("output")});
  }
  std::ranges::stable_sort(counts, [](const FaultCount& one, const FaultCount& other) {
    return one.count != other.count ? one.count > other.count : sorts_before(one.bot, other.bot);
  });
  return counts;
}

}  // namespace congkak::arena
