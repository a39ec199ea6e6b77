#include "arena/store/soundness.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <sqlite3.h>

#include "arena/store/outcomes.hpp"
#include "arena/store/summaries.hpp"
#include "arena/store/summary_rows.hpp"

namespace congkak::arena {

namespace {

bool openings_are_sound(SummaryFinder& finder, const PairingId& id, const PairingCounter& counter,
                        Scoring scoring) {
  return std::ranges::all_of(counter.openings(), [&](const auto& entry) {
    const OpeningGames& games = entry.second;
    OpeningGames joined = finder.opening(id, entry.first);
    const bool alike = joined.variety == games.variety &&
                       (games.is_varied() || joined.counted(scoring) == games.counted(scoring));
    joined.add(games);  // varied, if the fingerprints differ
    return alike && joined.variety == games.variety;
  });
}

bool pairing_is_sound(const Database& database, const PairingId& id, Scoring scoring) {
  PairingCounter counter({.opponent = 1}, scoring);
  std::map<int, Series> rounds;
  std::optional<Outcome> previous;
  for_each_outcome(
      database, id.tournament, {{id.first, 0}, {id.second, 1}}, [&](const Outcome& game) {
        const GameKey& key = game.key;
        const bool has_partner = previous && previous->key.round == key.round &&
                                 (previous->key.number ^ 1) == key.number;
        has_partner ? counter.complete_pair(*previous, game) : counter.add_single(game);
        previous = game;
        Series& series = rounds[key.round];
        series.first_missing += series.first_missing == key.number ? 1 : 0;
        series.end = key.number + 1;
      });

  Pairing sum{.opponent = 1};
  Query row = database.query(
      "SELECT round, numbers FROM series WHERE (tournament_id, first, second) = (?, ?, ?)",
      id.tournament, id.first, id.second);
  while (row.next()) {
    const Series stored = series_from(row.text(1));
    const Series& wanted = rounds[row.small(0)];
    if (stored.first_missing != wanted.first_missing || stored.end != wanted.end) return false;
    sum.add(stored.pairing);
  }
  SummaryFinder finder(database);
  return sum == counter.pairing() && openings_are_sound(finder, id, counter, scoring);
}

}  // namespace

bool summaries_are_sound(const Database& database, const StoredTournament& tournament) {
  if (!is_summed(database, tournament.id)) return true;
  Query row = database.query(
      "SELECT first, second, count(*) = (SELECT games FROM game_count c WHERE (c.tournament_id, "
      "c.first, c.second) = (?1, g.first, g.second)) "
      "FROM game g WHERE tournament_id = ?1 GROUP BY first, second",
      tournament.id);
  while (row.next()) {
    const PairingId id{tournament.id, row.integer(0), row.integer(1)};
    if (row.integer(2) == 0 || !pairing_is_sound(database, id, tournament.conditions.scoring))
      return false;
  }
  return !database.number(
      fmt::format(
          "SELECT 1 FROM ({} UNION ALL SELECT * FROM fault_count WHERE tournament_id = ?1) "
          "GROUP BY first, second, by_second, reason, faults, first_game HAVING count(*) != 2",
          fault_counts_sql("tournament_id = ?1")),
      tournament.id);
}

void require_undamaged(const Database& database) {
  Query row = database.query("PRAGMA quick_check(1)");
  if (!row.next() || row.text(0) != "ok") database.fail(SQLITE_CORRUPT);
}

std::vector<std::string> structural_problems(const Database& database) {
  std::vector<std::string> problems;
  for (Query row = database.query("PRAGMA integrity_check"); row.next();) {
    if (row.text(0) != "ok") problems.push_back(row.text(0));
  }
  for (Query row = database.query(
           "SELECT \"table\", parent, count(*) FROM pragma_foreign_key_check GROUP BY 1, 2");
       row.next();) {
    problems.push_back(fmt::format("{} of the rows in {} refer to a missing {}", row.integer(2),
                                   row.text(0), row.text(1)));
  }
  for (Query row = database.query(
           "SELECT id FROM game g WHERE (SELECT count(*) FROM entry e WHERE e.tournament_id = "
           "g.tournament_id AND e.version_id IN (g.first, g.second)) != 2 LIMIT 100");
       row.next();) {
    problems.push_back(
        fmt::format("game {} is not between two bots of its tournament", row.integer(0)));
  }
  return problems;
}

void for_each_game_id(const Database& database, std::int64_t tournament,
                      const std::function<void(std::int64_t)>& visit) {
  Query row = database.query("SELECT id FROM game WHERE tournament_id = ? ORDER BY id", tournament);
  while (row.next()) visit(row.integer(0));
}

}  // namespace congkak::arena
