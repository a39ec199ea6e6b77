#include "arena/store/overviews.hpp"

#include <algorithm>

#include "arena/common/unicode.hpp"
#include "arena/store/summaries.hpp"

namespace congkak::arena {

std::int64_t count_games(const Database& database, std::int64_t tournament) {
  return database.number("SELECT sum(games) FROM game_count WHERE tournament_id = ?", tournament)
      .value_or(0);
}

std::map<std::int64_t, std::int64_t> games_by_version(const Database& database,
                                                      std::optional<std::int64_t> tournament) {
  std::map<std::int64_t, std::int64_t> games;
  Query row = database.query(
      "SELECT first, second, c.games FROM tournament t CROSS JOIN game_count c "
      "ON tournament_id = t.id "
      "WHERE ?1 IS NULL OR t.id = ?1",
      tournament);
  while (row.next()) {
    games[row.integer(0)] += row.integer(2);
    games[row.integer(1)] += row.integer(2);
  }
  return games;
}

std::string submissions_stamp(const Database& database) {
  Query row = database.query(
      "SELECT (SELECT max(id) FROM submission WHERE version_id NOT NULL), "
      "(SELECT group_concat(id) FROM bot WHERE retired NOT NULL)");
  row.next();
  return row.text(0) + " " + row.text(1);
}

std::vector<FaultCount> count_faults(const Database& database, std::int64_t tournament) {
  std::vector<FaultCount> counts;
  const std::string source = is_summed(database, tournament)
                                 ? "fault_count"
                                 : "(" + fault_counts_sql("tournament_id = ?1") + ")";
  // With min(), SQLite takes the other columns from the row that has the minimum.
  Query row = database.query(
      "SELECT iif(by_second, b.bot, a.bot), r.name, sum(faults), min(first_game), f.detail, "
      "f.output FROM " +
          source +
          " c "
          "  CROSS JOIN entries a ON (a.tournament_id, a.version_id) = (?1, c.first) "
          "  CROSS JOIN entries b ON (b.tournament_id, b.version_id) = (?1, c.second) "
          "  CROSS JOIN game g ON g.id = first_game "
          "  CROSS JOIN fault f ON f.game_id = g.id AND f.seat = (by_second != g.number % 2) "
          "  CROSS JOIN reason r ON r.id = c.reason "
          "WHERE c.tournament_id = ?1 AND a.status = 'rated' AND b.status = 'rated' GROUP BY 1, 2",
      tournament);
  while (row.next()) {
    counts.push_back(
        {row.text(0), row.text(1), row.integer(2), row.integer(3), row.text(4), row.text(5)});
  }
  std::ranges::stable_sort(counts, [](const FaultCount& one, const FaultCount& other) {
    return one.count != other.count ? one.count > other.count : sorts_before(one.bot, other.bot);
  });
  return counts;
}

}  // namespace congkak::arena
