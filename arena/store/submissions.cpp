#include "arena/store/submissions.hpp"

#include "arena/common/unicode.hpp"

namespace congkak::arena {

BotVersion record_acceptance(const Database& database, const std::string& source,
                             const BotVersion& version, const StoredCopy& copy) {
  Transaction transaction(database);
  store_copy(database, version.folder, copy);
  BotVersion stored = store_version(database, version);
  database
      .query("INSERT INTO submission (name, source, version_id) VALUES (?, ?, ?)", stored.name,
             to_utf8(source), stored.id)
      .run();
  transaction.commit();
  return stored;
}

void record_refusal(const Database& database, const std::string& source, const std::string& name,
                    const std::string& reason) {
  database
      .query("INSERT INTO submission (name, source, refusal) VALUES (?, ?, ?)", name,
             to_utf8(source), reason)
      .run();
}

std::vector<std::string> submitters_of(const Database& database, const std::string& hash) {
  Query row = database.query(
      "SELECT DISTINCT s.name FROM submission s JOIN version v ON v.id = s.version_id "
      "WHERE v.hash = ? ORDER BY s.name",
      hash);
  std::vector<std::string> names;
  while (row.next()) names.push_back(row.text(0));
  return names;
}

std::string latest_hash(const Database& database, const std::string& name) {
  Query row = database.query(
      "SELECT v.hash FROM submission s JOIN version v ON v.id = s.version_id "
      "WHERE s.name = ? ORDER BY s.id DESC",
      name);
  return row.next() ? row.text(0) : "";
}

bool set_retired(const Database& database, const std::string& name, bool retired) {
  database
      .query(
          "UPDATE bot SET retired = CASE WHEN ?2 THEN CURRENT_TIMESTAMP END "
          "WHERE name = ?1 AND (retired NOT NULL) != ?2",
          name, retired)
      .run();
  return database.number("SELECT changes()") != 0;
}

}  // namespace congkak::arena
