#include "arena/store/submissions.hpp"

#include "arena/common/unicode.hpp"

namespace congkak::arena {

namespace {

void record_attempt(const Database& database, const Arrival& arrival, const std::string& name,
                    std::optional<std::int64_t> version, const std::optional<std::string>& refusal,
                    const std::string& log) {
  database
      .query(
          "INSERT INTO submission (name, source, attempt, sent, late, version_id, refusal, log) "
          "VALUES (?1, ?2, nullif(?3, ''), ?4, ?5, ?6, ?7, nullif(?8, '')) "
          "ON CONFLICT DO UPDATE SET sent = ?4, late = ?5, version_id = ?6, refusal = ?7, log = "
          "coalesce(nullif(?8, ''), log)",
          name, to_utf8(arrival.source), arrival.attempt, arrival.sent, arrival.marked_late,
          version, refusal, log)
      .run();
}

}  // namespace

BotVersion record_acceptance(const Database& database, const Arrival& arrival,
                             const BotVersion& version, const StoredCopy& copy,
                             const std::string& log) {
  Transaction transaction(database);
  store_copy(database, version.folder, copy);
  BotVersion stored = store_version(database, version);
  record_attempt(database, arrival, stored.name, stored.id, std::nullopt, log);
  transaction.commit();
  return stored;
}

void record_refusal(const Database& database, const Arrival& arrival, const std::string& name,
                    const std::string& reason, const std::string& log) {
  record_attempt(database, arrival, name, std::nullopt, reason, log);
}

std::vector<SubmissionAttempt> submission_attempts(const Database& database,
                                                   const std::optional<std::string>& bot) {
  std::vector<SubmissionAttempt> attempts;
  Query row = database.query(
      std::string("SELECT s.id, name, number, strftime('%s', submitted), source, attempt, sent, "
                  "late, refusal "
                  "FROM submission s LEFT JOIN version v ON v.id = version_id WHERE ") +
          (bot ? "name = ?" : "? IS NULL") + " ORDER BY s.id",
      bot);
  while (row.next()) {
    attempts.push_back({row.integer(0),
                        row.text(1),
                        row.maybe<int>(2),
                        row.integer(3),
                        {row.text(4), row.text(5), row.maybe<std::int64_t>(6), row.integer(7) != 0},
                        row.text(8)});
  }
  return attempts;
}

std::string submission_log(const Database& database, std::int64_t attempt) {
  Query row = database.query("SELECT log FROM submission WHERE id = ?", attempt);
  return row.next() ? row.text(0) : "";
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

std::set<std::string> retired_bots(const Database& database) {
  std::set<std::string> names;
  for (Query row = database.query("SELECT name FROM bot WHERE retired NOT NULL"); row.next();)
    names.insert(row.text(0));
  return names;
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
