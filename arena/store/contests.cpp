#include "arena/store/contests.hpp"

namespace congkak::arena {

std::int64_t store_contest(const Database& database, const std::string& contest) {
  database.query("INSERT OR IGNORE INTO contest (name) VALUES (?)", contest).run();
  return find_contest(database, contest).value();
}

std::optional<std::int64_t> find_contest(const Database& database, const std::string& contest) {
  return database.number("SELECT id FROM contest WHERE name = ?", contest);
}

std::vector<std::string> contest_names(const Database& database) {
  std::vector<std::string> names;
  for (Query row = database.query("SELECT name FROM contest ORDER BY id"); row.next();)
    names.push_back(row.text("name"));
  return names;
}

void mark_hosted(const Database& database, const std::string& contest) {
  const std::int64_t id = store_contest(database, contest);
  database.query("UPDATE contest SET hosted = TRUE WHERE id = ?", id).run();
}

bool has_hosted_contest(const Database& database) {
  return database.number("SELECT id FROM contest WHERE hosted").has_value();
}

void set_published(const Database& database, std::int64_t tournament, bool published) {
  database.query("UPDATE tournament SET published = ? WHERE id = ?", published, tournament).run();
}

bool is_published(const Database& database, std::int64_t tournament) {
  return database.number("SELECT published FROM tournament WHERE id = ?", tournament) == 1;
}

std::vector<std::string> published_stages(const Database& database, const std::string& contest) {
  Query row = database.query(
      "SELECT name FROM tournament WHERE role = 'stage' AND contest_id = ? AND published",
      find_contest(database, contest));
  std::vector<std::string> names;
  while (row.next()) names.push_back(row.text("name"));
  return names;
}

std::string stages_stamp(const Database& database) {
  Query row = database.query(R"sql(
      SELECT json_array(
        (SELECT count(*) FROM upload) - (SELECT count(*) FROM upload WHERE state != 'done'),
        (SELECT group_concat(json_array(id, name, finished, published))
         FROM tournament WHERE role = 'stage')) AS stamp)sql");
  return row.next() ? row.text("stamp") : "";
}

std::optional<ReferenceCopy> find_reference(const Database& database, const std::string& contest,
                                            const std::string& name) {
  Query row = database.query(R"sql(
      SELECT written, version_id FROM reference WHERE contest_id = ? AND name = ?)sql",
                             find_contest(database, contest), name);
  if (!row.next()) return std::nullopt;
  return ReferenceCopy{row.text("written"), row.integer("version_id")};
}

void store_reference(const Database& database, const std::string& contest, const std::string& name,
                     const ReferenceCopy& copy) {
  database
      .query(R"sql(
      INSERT OR REPLACE INTO reference (contest_id, name, written, version_id)
      VALUES (?, ?, ?, ?))sql",
             store_contest(database, contest), name, copy.written, copy.version_id)
      .run();
}

}  // namespace congkak::arena
