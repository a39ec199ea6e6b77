#include "arena/store/renaming.hpp"

#include <fmt/format.h>

#include "arena/common/unicode.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/hosting/tokens.hpp"

namespace congkak::arena {

std::string sort_key_of(const Database& database, const std::string& bot) {
  std::string name = bot, steps_after;
  while (true) {
    Query row = database.query("SELECT sort_key, sorts_after FROM main.bot WHERE name = ?", name);
    if (!row.next()) return name + steps_after;
    if (row.is_null("sorts_after"))
      return row.maybe<std::string>("sort_key").value_or(name) + steps_after;
    name = row.text("sorts_after");
    steps_after += '\1';  // No name has a character as low as this.
  }
}

std::int64_t names_stamp(const Database& database) {
  return database.number("SELECT sum(renamings) FROM contest").value_or(0);
}

void rename_bot(const Database& database, const std::string& bot, const std::string& name) {
  for (const char* sql :
       {"UPDATE bot SET sort_key = coalesce(sort_key, ?1), name = ?2 WHERE name = ?1",
        "UPDATE bot SET sorts_after = ?2 WHERE sorts_after = ?1",
        "UPDATE submission SET name = ?2 WHERE name = ?1",
        "UPDATE student SET bot = ?2 WHERE bot = ?1",
        "UPDATE tournament SET anchor_bot = ?2 WHERE anchor_bot = ?1",
        // A site finds the name in these two texts when it shows an alias instead.
        R"sql(
        UPDATE tournament SET conclusion = ?2 || substr(conclusion, length(?1) + 1)
        WHERE instr(conclusion, ?1 || ' wins ') = 1)sql",
        R"sql(
        UPDATE challenge SET opponent = ?2, transcript = replace(
          replace(transcript, ': ' || ?1 || ' (south)', ': ' || ?2 || ' (south)'),
          'against ' || ?1 || ' (north)', 'against ' || ?2 || ' (north)')
        WHERE opponent = ?1)sql"})
    database.query(sql, bot, name).run();
  database.query("UPDATE contest SET alias_changes = alias_changes + 1, renamings = renamings + 1")
      .run();
}

void store_team_name(const Database& database, const std::string& contest, const StoredTeam& team,
                     const std::string& name) {
  const auto is_taken = [&](const std::string& bot) {
    return bot != team.bot && database.number("SELECT id FROM bot WHERE name = ?", bot).has_value();
  };
  rename_bot(database, team.bot, free_bot_name(contest, name, is_taken));
  database.query("UPDATE team SET name = ? WHERE id = ?", name, team.id).run();
  database
      .query("INSERT INTO former_name (team_id, name) VALUES (?, ?)", team.id, composed(team.name))
      .run();
}

void delete_empty_team(const Database& database, const StoredTeam& team) {
  for (const char* table : {"person", "token", "team_milestone", "former_name"})
    database.query(fmt::format("DELETE FROM {} WHERE team_id = ?", table), team.id).run();
  database.query("DELETE FROM team WHERE id = ?", team.id).run();
  database
      .query(R"sql(
      DELETE FROM bot WHERE name = ?
        AND id NOT IN (SELECT bot_id FROM version UNION SELECT bot_id FROM team))sql",
             team.bot)
      .run();
}

std::vector<std::string> former_names_of(const Database& database, std::int64_t team) {
  return database.list<std::string>("SELECT name FROM former_name WHERE team_id = ?", team);
}

bool FormerNames::is_erased(const std::string& name) const {
  return !erased.empty() && erased.contains(token_hash(composed(name)));
}

FormerNames load_former_names(const Database& database, const std::string& contest) {
  Query row = database.query(R"sql(
      SELECT f.name AS former, t.name AS present, b.sorts_after NOT NULL AS is_erased
      FROM former_name f CROSS JOIN team t ON t.id = f.team_id JOIN main.bot b ON b.id = t.bot_id
      WHERE t.contest_id = ?1
        AND NOT EXISTS (SELECT 1 FROM team WHERE contest_id = ?1 AND name = f.name)
      ORDER BY f.id)sql",
                             find_contest(database, contest));
  FormerNames names;
  while (row.next()) {
    if (row.flag("is_erased")) {
      names.erased.insert(row.text("former"));
    } else {
      names.renamed[row.text("former")] = row.text("present");
    }
  }
  return names;
}

void forget_erased_name(const Database& database, const std::string& contest,
                        const std::string& hash) {
  database
      .query(R"sql(
      DELETE FROM former_name
      WHERE name = ? AND team_id IN (SELECT id FROM team WHERE contest_id = ?))sql",
             hash, find_contest(database, contest))
      .run();
}

}  // namespace congkak::arena
