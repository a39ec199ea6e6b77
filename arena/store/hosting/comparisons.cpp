#include "arena/store/hosting/comparisons.hpp"

#include "arena/store/contests.hpp"

namespace congkak::arena {
namespace {

/// Starts a query with the table `team_version`: each version of each team of the contest ?1.
constexpr const char* kWithTeamVersions = R"sql(
    WITH stage AS MATERIALIZED (SELECT id FROM tournament WHERE contest_id = ?1 AND role = 'stage'),
    team_version AS (
      SELECT t.name AS team, v.id AS version_id, v.number, v.created,
        v.id IS t.final_version AS is_chosen,
        t.final_version IS NULL AND v.id IS (
          SELECT version_id FROM submission WHERE name = b.name AND version_id NOT NULL
          ORDER BY id DESC) AS is_latest,
        EXISTS (SELECT 1 FROM stage CROSS JOIN entry e
                  ON (e.tournament_id, e.version_id) = (stage.id, v.id)
                WHERE NOT (e.removed OR e.replaced)) AS is_in_stage
      FROM version v CROSS JOIN bot b ON b.id = v.bot_id
        CROSS JOIN team t INDEXED BY team_by_bot ON t.bot_id = b.id
      WHERE t.contest_id = ?1 AND v.folder NOT NULL AND b.retired IS NULL))sql";

}  // namespace

std::vector<std::int64_t> uncompared_versions(const Database& database, const std::string& contest,
                                              const std::string& rules) {
  return database.list<std::int64_t>(std::string(kWithTeamVersions) + R"sql(
    SELECT version_id FROM team_version v
    WHERE (is_in_stage OR is_chosen OR is_latest AND created <= datetime('now', '-1 minute'))
      AND NOT EXISTS (SELECT 1 FROM comparison
                      WHERE (contest_id, rules, version_id) = (?1, ?2, v.version_id))
    ORDER BY is_in_stage DESC, version_id)sql",
                                     find_contest(database, contest), rules);
}

void store_comparison(const Database& database, const std::string& contest,
                      const std::string& rules, std::int64_t version, const Likeness& likeness) {
  database
      .query(R"sql(
      INSERT INTO comparison (contest_id, rules, version_id, bundled, agreement, same,
                                         shared_mistakes, complete)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?))sql",
             find_contest(database, contest), rules, version, likeness.bundled, likeness.agreement,
             likeness.same, likeness.shared_mistakes, likeness.is_complete)
      .run();
}

std::int64_t count_comparisons(const Database& database, const std::string& contest,
                               const std::string& rules) {
  return database
      .number("SELECT versions FROM comparison_count WHERE contest_id = ? AND rules = ?",
              find_contest(database, contest), rules)
      .value_or(0);
}

std::vector<Lead> comparison_leads(const Database& database, const std::string& contest,
                                   const std::string& rules) {
  Query row = database.query(std::string(kWithTeamVersions) + R"sql(
    SELECT team, number, c.* FROM comparison c INDEXED BY comparison_leads CROSS JOIN team_version USING (version_id)
    WHERE c.contest_id = ?1 AND c.rules = ?2 AND (agreement >= 0.5 OR NOT complete)
      AND (is_in_stage OR is_chosen OR is_latest)
    ORDER BY agreement DESC, team LIMIT 100)sql",
                             find_contest(database, contest), rules);
  std::vector<Lead> leads;
  while (row.next()) {
    leads.push_back({row.text("team"),
                     row.small("number"),
                     {row.text("bundled"), row.real("agreement"), row.real("same"),
                      row.small("shared_mistakes"), row.flag("complete")}});
  }
  return leads;
}

}  // namespace congkak::arena
