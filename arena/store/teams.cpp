#include "arena/store/teams.hpp"

namespace congkak::arena {

std::map<std::string, TeamRecord> load_team_records(const Database& database,
                                                    const std::string& contest) {
  std::map<std::string, TeamRecord> teams;
  Query row = database.query(
      "SELECT name, deadline, number FROM team LEFT JOIN version v ON v.id = final_version WHERE "
      "contest = ?",
      contest);
  while (row.next()) teams[row.text(0)] = {row.maybe<std::int64_t>(1), row.maybe<int>(2)};
  return teams;
}

void store_deadline(const Database& database, const std::string& contest, const std::string& team,
                    std::optional<std::int64_t> deadline) {
  database
      .query(
          "INSERT INTO team (contest, name, deadline) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE "
          "SET deadline = ?3",
          contest, team, deadline)
      .run();
}

void store_final_version(const Database& database, const std::string& contest,
                         const std::string& team, std::optional<int> version) {
  database
      .query(
          "INSERT INTO team (contest, name, final_version) VALUES (?1, ?2, (SELECT version_id FROM "
          "bots WHERE bot = ?2 AND version = ?3)) "
          "ON CONFLICT DO UPDATE SET final_version = excluded.final_version",
          contest, team, version)
      .run();
}

std::map<std::string, std::string> load_students(const Database& database) {
  std::map<std::string, std::string> students;
  for (Query row = database.query("SELECT site_id, bot FROM student"); row.next();)
    students[row.text(0)] = row.text(1);
  return students;
}

void store_student(const Database& database, const std::string& site_id, const std::string& bot) {
  database.query("INSERT OR REPLACE INTO student (site_id, bot) VALUES (?, ?)", site_id, bot).run();
}

std::optional<ReferenceCopy> find_reference(const Database& database, const std::string& contest,
                                            const std::string& name) {
  Query row = database.query(
      "SELECT written, version_id FROM reference WHERE contest = ? AND name = ?", contest, name);
  return row.next() ? std::optional(ReferenceCopy{row.text(0), row.integer(1)}) : std::nullopt;
}

void store_reference(const Database& database, const std::string& contest, const std::string& name,
                     const ReferenceCopy& copy) {
  database
      .query(
          "INSERT OR REPLACE INTO reference (contest, name, written, version_id) VALUES (?, ?, ?, "
          "?)",
          contest, name, copy.written, copy.version_id)
      .run();
}

}  // namespace congkak::arena
