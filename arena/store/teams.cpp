#include "arena/store/teams.hpp"

#include <fmt/format.h>

#include "arena/common/model/bot_spec.hpp"
#include "arena/common/words.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/renaming.hpp"

namespace congkak::arena {
namespace {

std::map<std::string, MilestoneTerms> milestones_of(const Database& database, std::int64_t team) {
  std::map<std::string, MilestoneTerms> milestones;
  for (Query row = database.query("SELECT * FROM team_milestone WHERE team_id = ?", team);
       row.next();) {
    milestones[row.text("stage")] = {row.maybe<std::int64_t>("extension"),
                                     row.maybe<int>("chosen_version"),
                                     row.maybe<int>("late_version")};
  }
  return milestones;
}

template <typename... Values>
std::vector<StoredTeam> teams_where(const Database& database, const std::string& condition,
                                    const Values&... values) {
  Query row = database.query(R"sql(
      SELECT t.id, t.name, b.name AS bot, b.alias, t.deadline, v.number AS chosen_version, t.late_version,
        EXISTS (SELECT 1 FROM token WHERE team_id = t.id) AS has_token,
        t.was_on_roster, b.retired, b.sorts_after, t.draft_key
      FROM team t JOIN bot b ON b.id = t.bot_id LEFT JOIN version v ON v.id = t.final_version
      WHERE )sql" + condition,
                             values...);
  std::vector<StoredTeam> teams;
  while (row.next()) {
    teams.push_back({.id = row.integer("id"),
                     .name = row.text("name"),
                     .bot = row.text("bot"),
                     .alias = row.text("alias"),
                     .extension = row.maybe<std::int64_t>("deadline"),
                     .chosen_version = row.maybe<int>("chosen_version"),
                     .has_token = row.flag("has_token"),
                     .was_on_roster = row.flag("was_on_roster"),
                     .is_retired = !row.is_null("retired"),
                     .late_version = row.maybe<int>("late_version"),
                     .milestones = milestones_of(database, row.integer("id")),
                     .is_erased = !row.is_null("sorts_after"),
                     .draft_key = row.text("draft_key")});
  }
  return teams;
}

/// A bot that was submitted without a contest's file enters every contest, so teams may share it.
std::string bot_for_new_team(const Database& database, const std::string& contest,
                             const std::string& name) {
  const auto is_taken = [&](const std::string& bot) {
    return database
        .number(R"sql(
        SELECT 1 FROM bot b JOIN team t ON t.bot_id = b.id WHERE b.name = ?1
          AND NOT EXISTS (SELECT 1 FROM submission WHERE name = ?1 AND team_id IS NULL))sql",
                bot)
        .has_value();
  };
  return free_bot_name(contest, name, is_taken);
}

}  // namespace

std::vector<StoredTeam> stored_teams(const Database& database, const std::string& contest) {
  return teams_where(database, "t.contest_id = ?", find_contest(database, contest));
}

StoredTeam load_stored_team(const Database& database, std::int64_t id) {
  return teams_where(database, "t.id = ?", id).at(0);
}

std::optional<StoredTeam> find_stored_team(const Database& database, const std::string& contest,
                                           const std::string& name) {
  auto found = teams_where(database, "t.contest_id = ? AND t.name = ?",
                           find_contest(database, contest), name);
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

std::optional<StoredTeam> find_team_shown_as(const Database& database, const std::string& contest,
                                             const std::string& name) {
  // The plus makes SQLite start from the bot, and not from all the contest's teams.
  auto found = teams_where(database, "+t.contest_id = ? AND coalesce(b.alias, b.name) = ?",
                           find_contest(database, contest), name);
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

std::int64_t count_teams(const Database& database, const std::string& contest) {
  return database
      .number("SELECT count(*) FROM team WHERE contest_id = ?", find_contest(database, contest))
      .value();
}

bool has_versions(const Database& database, const std::string& contest, std::int64_t least) {
  // Counting takes a while, and a database with fewer versions in all need not.
  return database.number("SELECT max(id) FROM version") >= least &&
         database.number(R"sql(
      SELECT count(*) FROM team t CROSS JOIN version v USING (bot_id) WHERE contest_id = ?)sql",
                         find_contest(database, contest)) >= least;
}

std::vector<std::int64_t> extension_times(const Database& database, const std::string& contest) {
  return database.list<std::int64_t>(R"sql(
      SELECT deadline FROM team INDEXED BY team_extended WHERE deadline NOT NULL AND contest_id = ?1
      UNION SELECT extension FROM team_milestone CROSS JOIN team t ON t.id = team_id
      WHERE extension NOT NULL AND contest_id = ?1)sql",
                                     find_contest(database, contest));
}

TeamsMark teams_mark(const Database& database) {
  return {database.number("SELECT max(changed) FROM bot").value_or(0), names_stamp(database),
          database.number("SELECT max(id) FROM submission WHERE team_id IS NULL").value_or(0)};
}

std::optional<std::vector<StoredTeam>> teams_changed_since(const Database& database,
                                                           const std::string& contest,
                                                           const TeamsMark& mark) {
  TeamsMark now = teams_mark(database);
  now.last_change = mark.last_change;
  constexpr const char* kBotWithoutTeam = R"sql(
      SELECT 1 FROM bot b WHERE changed > ? AND NOT EXISTS (SELECT 1 FROM team WHERE bot_id = b.id))sql";
  if (now != mark || database.number(kBotWithoutTeam, mark.last_change)) return std::nullopt;
  return teams_where(database,
                     "+t.contest_id = ? AND t.bot_id IN (SELECT id FROM bot WHERE changed > ?)",
                     find_contest(database, contest), mark.last_change);
}

StoredTeam store_team(const Database& database, const std::string& contest,
                      const std::string& name) {
  const std::int64_t contest_id = store_contest(database, contest);
  if (auto known = find_stored_team(database, contest, name)) return *known;
  const std::string bot = bot_for_new_team(database, contest, name);
  database.query("INSERT OR IGNORE INTO bot (name) VALUES (?)", bot).run();
  database
      .query(R"sql(
      INSERT INTO team (contest_id, name, bot_id, draft_key)
      SELECT ?, ?, id, lower(hex(randomblob(16))) FROM bot WHERE name = ?)sql",
             contest_id, name, bot)
      .run();
  return load_stored_team(database, database.last_insert_id());
}

void store_extension(const Database& database, std::int64_t team, const std::string& milestone,
                     std::optional<std::int64_t> time) {
  if (milestone.empty()) {
    database.query("UPDATE team SET deadline = ? WHERE id = ?", time, team).run();
    return;
  }
  database
      .query(R"sql(
          INSERT INTO team_milestone (team_id, stage, extension) VALUES (?1, ?2, ?3)
          ON CONFLICT DO UPDATE SET extension = ?3)sql",
             team, milestone, time)
      .run();
}

void store_chosen_versions(const Database& database, std::int64_t team,
                           const std::string& milestone, std::optional<int> on_time,
                           std::optional<int> late) {
  if (milestone.empty()) {
    database
        .query(R"sql(
            UPDATE team SET late_version = ?, final_version =
              (SELECT v.id FROM version v WHERE v.bot_id = team.bot_id AND v.number = ?)
            WHERE id = ?)sql",
               late, on_time, team)
        .run();
    return;
  }
  database
      .query(R"sql(
          INSERT INTO team_milestone (team_id, stage, chosen_version, late_version)
          VALUES (?1, ?2, ?3, ?4)
          ON CONFLICT DO UPDATE SET chosen_version = ?3, late_version = ?4)sql",
             team, milestone, on_time, late)
      .run();
}

void drop_guessed_alias(const Database& database, const std::string& bot) {
  database
      .query(R"sql(
    UPDATE bot SET alias = NULL, alias_is_guess = FALSE WHERE name = ? AND alias_is_guess)sql",
             bot)
      .run();
}

bool has_aliases(const Database& database) {
  return database.number("SELECT id FROM main.bot WHERE alias NOT NULL").has_value();
}

void mark_on_roster(const Database& database, std::int64_t team) {
  database.query("UPDATE team SET was_on_roster = TRUE WHERE id = ?", team).run();
}

void store_alias(const Database& database, const std::string& bot, const std::string& alias) {
  database.query("UPDATE bot SET alias = ?, alias_is_guess = FALSE WHERE name = ?", alias, bot)
      .run();
  database.query("UPDATE contest SET alias_changes = alias_changes + 1").run();
}

std::string free_bot_name(const std::string& contest, const std::string& team,
                          const std::function<bool(const std::string&)>& is_taken) {
  std::string bot = team;
  for (int tries = 1; is_taken(bot); ++tries) {
    const std::string mark =
        tries == 1 ? cut_to(contest, kMostNameCharacters / 2) : std::to_string(tries);
    bot = fmt::format("{} ({})", cut_to(team, kMostNameCharacters / 2 - 3), mark);
  }
  return bot;
}

std::vector<std::string> names_in_use(const Database& database,
                                      const std::optional<std::string>& contest) {
  Query row = database.query(R"sql(
      SELECT alias AS name FROM bot WHERE alias NOT NULL
      UNION SELECT f.name FROM former_name f JOIN team t ON t.id = f.team_id
        WHERE ?1 IS NULL OR t.contest_id = (SELECT id FROM contest WHERE name = ?1)
      UNION SELECT name FROM bot WHERE ?1 IS NULL OR id NOT IN (SELECT bot_id FROM team)
        OR name IN (SELECT bot FROM teams WHERE contest = ?1)
        OR name IN (SELECT name FROM submission WHERE team_id IS NULL))sql",
                             contest);
  std::vector<std::string> names;
  while (row.next()) names.push_back(row.text("name"));
  return names;
}

bool is_public_name(const Database& database, const std::string& name) {
  return database.number("SELECT id FROM bot WHERE coalesce(alias, name) = ?", name).has_value();
}

std::string public_name_of(const Database& database, const std::string& bot) {
  Query row = database.query("SELECT alias FROM main.bot WHERE name = ? AND alias NOT NULL", bot);
  return row.next() ? row.text("alias") : bot;
}

void store_people(const Database& database, std::int64_t team, const std::vector<Person>& people) {
  database.query("DELETE FROM person WHERE team_id = ?", team).run();
  for (const Person& person : people) {
    database
        .query("INSERT INTO person (team_id, name, ids) VALUES (?, ?, ?)", team, person.name,
               join_command(person.ids))
        .run();
  }
}

std::map<std::string, std::string> load_students(const Database& database) {
  std::map<std::string, std::string> students;
  for (Query row = database.query("SELECT site_id, bot FROM student"); row.next();)
    students[row.text("site_id")] = row.text("bot");
  return students;
}

bool is_students_bot(const Database& database, const std::string& bot) {
  return database.number("SELECT 1 FROM student WHERE bot = ?", bot).has_value();
}

void store_student(const Database& database, const std::string& site_id, const std::string& bot) {
  database.query("INSERT OR REPLACE INTO student (site_id, bot) VALUES (?, ?)", site_id, bot).run();
}

}  // namespace congkak::arena
