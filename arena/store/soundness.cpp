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
    const Series stored = series_from(row.text("numbers"));
    const Series& wanted = rounds[row.small("round")];
    if (stored.first_missing != wanted.first_missing || stored.end != wanted.end) return false;
    sum.add(stored.pairing);
  }
  SummaryFinder finder(database);
  return sum == counter.pairing() && openings_are_sound(finder, id, counter, scoring);
}

}  // namespace

bool summaries_are_sound(const Database& database, const StoredTournament& tournament) {
  if (!is_summed(database, tournament.id)) return true;
  constexpr const char* kPairings = R"sql(
    SELECT first, second,
           count(*) = (SELECT games FROM game_count c
                       WHERE (c.tournament_id, c.first, c.second) = (?1, g.first, g.second))
             AS is_counted
    FROM game g WHERE tournament_id = ?1 GROUP BY first, second)sql";
  for (Query row = database.query(kPairings, tournament.id); row.next();) {
    const PairingId id{tournament.id, row.integer("first"), row.integer("second")};
    if (!row.flag("is_counted") || !pairing_is_sound(database, id, tournament.conditions.scoring))
      return false;
  }
  // Each row must come twice: once counted from the games, and once as it is stored.
  constexpr std::string_view kWrongFaultCount = R"sql(
    SELECT 1 FROM ({} UNION ALL SELECT * FROM fault_count WHERE tournament_id = ?1)
    GROUP BY first, second, by_second, reason, faults, first_game HAVING count(*) != 2)sql";
  return !database.number(fmt::format(kWrongFaultCount, fault_counts_sql("tournament_id = ?1")),
                          tournament.id);
}

void require_undamaged(const Database& database) {
  Query row = database.query("PRAGMA quick_check(1)");
  if (!row.next() || row.text("quick_check") != "ok") database.fail(SQLITE_CORRUPT);
}

std::vector<std::string> structural_problems(const Database& database) {
  auto problems = database.list<std::string>("PRAGMA integrity_check");
  std::erase(problems, "ok");
  Query row = database.query(R"sql(
    SELECT "table", parent, count(*) AS broken FROM pragma_foreign_key_check GROUP BY 1, 2)sql");
  while (row.next()) {
    problems.push_back(fmt::format("{} of the rows in {} refer to a missing {}",
                                   row.integer("broken"), row.text("table"), row.text("parent")));
  }
  constexpr const char* kStrayGames = R"sql(
    SELECT id FROM game g
    WHERE (SELECT count(*) FROM entry e
           WHERE e.tournament_id = g.tournament_id AND e.version_id IN (g.first, g.second)) != 2
    LIMIT 100)sql";
  for (const std::int64_t game : database.list<std::int64_t>(kStrayGames))
    problems.push_back(fmt::format("game {} is not between two bots of its tournament", game));
  return problems;
}

void for_each_game_id(const Database& database, std::int64_t tournament,
                      const std::function<void(std::int64_t)>& visit) {
  Query row = database.query("SELECT id FROM game WHERE tournament_id = ? ORDER BY id", tournament);
  while (row.next()) visit(row.integer("id"));
}

}  // namespace congkak::arena
