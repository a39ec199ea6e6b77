#include "arena/store/hosting/version_results.hpp"

#include "arena/store/summary_rows.hpp"

namespace congkak::arena {
namespace {

/// Starts a query with the table `own`: the pairings of the version ?2 in the tournament ?1.
constexpr const char* kWithOwnPairings = R"sql(
    WITH own AS (
      SELECT first, second, games, FALSE AS is_second FROM game_count
      WHERE tournament_id = ?1 AND first = ?2
      UNION ALL
      SELECT first, second, games, TRUE FROM game_count INDEXED BY game_count_by_second
      WHERE tournament_id = ?1 AND second = ?2))sql";

}  // namespace

std::vector<LadderEntry> ladder_entries(const Database& database, const std::string& ladder,
                                        const std::string& bot) {
  Query row = database.query(R"sql(
    SELECT e.tournament_id, b.version_id, b.version
    FROM tournament t CROSS JOIN bots b
      CROSS JOIN entry e ON (e.tournament_id, e.version_id) = (t.id, b.version_id)
    WHERE t.name = ? AND b.bot = ? ORDER BY e.removed OR e.replaced, b.version DESC)sql",
                             ladder, bot);
  std::vector<LadderEntry> entries;
  while (row.next())
    entries.push_back(
        {row.integer("tournament_id"), row.integer("version_id"), row.small("version")});
  return entries;
}

Pairing results_against(const Database& database, const LadderEntry& entry, std::int64_t opponent,
                        std::span<const std::string> others) {
  std::vector<std::int64_t> tournaments{entry.ladder};
  Query alike(database, R"sql(
    SELECT t.id FROM tournament t JOIN tournament ladder USING (rules, time, scoring, openings)
    WHERE t.name = ? AND ladder.id = ?)sql");
  for (const std::string& name : others) {
    if (alike.with(name, entry.ladder).next()) tournaments.push_back(alike.integer("id"));
  }
  Pairing sum{.bot = 0, .opponent = 1};
  Query row(database, R"sql(
    SELECT first, numbers FROM series
    WHERE tournament_id = ?1 AND first IN (?2, ?3) AND second IN (?2, ?3))sql");
  for (const std::int64_t tournament : tournaments) {
    for (row.with(tournament, entry.version_id, opponent); row.next();) {
      const Pairing pairing = series_from(row.text("numbers")).pairing;
      sum.add(row.integer("first") == entry.version_id ? pairing : pairing.flipped());
    }
  }
  return sum;
}

std::int64_t games_on_ladder(const Database& database, const LadderEntry& entry) {
  return database
      .number(std::string(kWithOwnPairings) + " SELECT sum(games) FROM own", entry.ladder,
              entry.version_id)
      .value_or(0);
}

std::vector<OwnFaults> faults_on_ladder(const Database& database, const LadderEntry& entry) {
  Query row = database.query(std::string(kWithOwnPairings) + R"sql(
    SELECT r.name AS reason, sum(f.faults) AS faults, min(f.first_game) AS first_game
    FROM own CROSS JOIN fault_count f
        ON (f.tournament_id, f.first, f.second, f.by_second) = (?1, own.first, own.second, is_second)
      CROSS JOIN reason r ON r.id = f.reason
    GROUP BY r.id ORDER BY faults DESC, r.id)sql",
                             entry.ladder, entry.version_id);
  std::vector<OwnFaults> faults;
  while (row.next())
    faults.push_back({row.text("reason"), row.integer("faults"), row.integer("first_game")});
  return faults;
}

std::vector<LadderLoss> losses_on_ladder(const Database& database, const LadderEntry& entry,
                                         Goal goal) {
  // The pairing's first bot is south in the even games, and the result 0 is a win for south.
  Query row = database.query(std::string(kWithOwnPairings) + R"sql(
    SELECT g.id, coalesce(bot.alias, bot.name) AS opponent,
      iif(g.reason = 0 AND other.reason = 0,
          iif(g.result, 1, -1) * (g.south_home - g.north_home - other.south_home + other.north_home),
          NULL) AS pair_lead
    FROM own
      CROSS JOIN game g INDEXED BY game_key
        ON (g.tournament_id, g.first, g.second) = (?1, own.first, own.second)
      CROSS JOIN version v ON v.id = iif(is_second, g.first, g.second)
      CROSS JOIN bot ON bot.id = v.bot_id
      LEFT JOIN game other INDEXED BY game_key
        ON (other.tournament_id, other.first, other.second, other.round, other.number, other.voided)
         = (?1, g.first, g.second, g.round, g.number + 1 - g.number % 2 * 2, 0)
    WHERE g.voided = 0 AND g.result = (g.number + is_second + 1) % 2
    ORDER BY iif(?3, EXISTS (SELECT 1 FROM seed_verdict WHERE game_id = g.id),
                     EXISTS (SELECT 1 FROM verdict WHERE game_id = g.id)) DESC,
      ?3 AND coalesce(pair_lead, -1) >= 0, g.id DESC)sql",
                             entry.ladder, entry.version_id, goal == Goal::seeds);
  std::vector<LadderLoss> losses;
  while (row.next())
    losses.push_back({row.integer("id"), row.text("opponent"), row.maybe<int>("pair_lead")});
  return losses;
}

}  // namespace congkak::arena
