#include "arena/store/submissions.hpp"

#include "arena/common/unicode.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/stored_copies.hpp"

namespace congkak::arena {
namespace {

void record_attempt(const Database& database, const Arrival& arrival, const std::string& name,
                    std::optional<std::int64_t> version, const std::optional<std::string>& refusal,
                    const std::string& log) {
  // One upload that is handed in to two contests must count in both, so it loses its team.
  database
      .query(R"sql(
      INSERT INTO submission (name, source, attempt, sent, late, version_id, refusal, log, team_id)
      VALUES (?1, ?2, nullif(?3, ''), ?4, ?5, ?6, ?7, nullif(?8, ''), ?9)
      ON CONFLICT DO UPDATE SET sent = coalesce(?4, sent), late = ?5, version_id = ?6, refusal = ?7,
        log = coalesce(nullif(?8, ''), log), team_id = iif(team_id = ?9, team_id, NULL))sql",
             name, to_utf8(arrival.source), arrival.attempt, arrival.sent, arrival.marked_late,
             version, refusal, log, arrival.team)
      .run();
}

/// The organiser may submit the same work again to say when it came. Then the earlier attempt must
/// not go on counting as on time, if it had no time, or had only that of the version before it.
void correct_earlier_time(const Database& database, const Arrival& arrival, std::int64_t version) {
  database
      .query(R"sql(
      UPDATE submission AS s SET sent = ?1, late = ?2
      WHERE version_id = ?3 AND attempt IS NULL
        AND (?1 <= CAST(strftime('%s', submitted) AS INTEGER) OR (?2 AND source = ?4))
        AND (sent IS NULL OR EXISTS (
          SELECT 1 FROM submission earlier WHERE earlier.name = s.name AND earlier.id < s.id
            AND earlier.sent = s.sent AND earlier.version_id != s.version_id)))sql",
             arrival.sent, arrival.marked_late, version, to_utf8(arrival.source))
      .run();
}

template <typename... Values>
std::vector<SubmissionAttempt> attempts_where(const Database& database,
                                              const std::string& condition,
                                              const Values&... values) {
  Query row = database.query(R"sql(
      SELECT s.id, s.name, v.number, strftime('%s', submitted) AS submitted, source, attempt, sent,
        late, team_id, refusal
      FROM submission s LEFT JOIN version v ON v.id = version_id LEFT JOIN team t ON t.id = team_id
      WHERE )sql" + condition + " ORDER BY s.id",
                             values...);
  std::vector<SubmissionAttempt> attempts;
  while (row.next()) {
    attempts.push_back({.id = row.integer("id"),
                        .bot = row.text("name"),
                        .version = row.maybe<int>("number"),
                        .submitted = row.integer("submitted"),
                        .arrival = {.source = row.text("source"),
                                    .attempt = row.text("attempt"),
                                    .sent = row.maybe<std::int64_t>("sent"),
                                    .marked_late = row.flag("late"),
                                    .team = row.maybe<std::int64_t>("team_id")},
                        .refusal = row.text("refusal")});
  }
  return attempts;
}

}  // namespace

BotVersion record_acceptance(const Database& database, const Arrival& arrival,
                             const BotVersion& version, const StoredCopy& copy,
                             const std::string& log) {
  Transaction transaction(database);
  store_copy(database, version.folder, copy);
  BotVersion stored = store_version(database, version);
  if (arrival.attempt.empty()) correct_earlier_time(database, arrival, stored.id);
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
  return bot ? attempts_where(database, "s.name = ?", bot) : attempts_where(database, "TRUE");
}

std::vector<SubmissionAttempt> contest_attempts(const Database& database,
                                                const std::string& contest,
                                                const std::optional<std::string>& bot) {
  const std::string counts = "(team_id IS NULL OR t.contest_id = ?)";
  const auto id = find_contest(database, contest);
  return bot ? attempts_where(database, counts + " AND s.name = ?", id, bot)
             : attempts_where(database, counts, id);
}

std::string submission_log(const Database& database, std::int64_t attempt) {
  Query row = database.query("SELECT log FROM submission WHERE id = ?", attempt);
  return row.next() ? row.text("log") : "";
}

std::vector<std::string> submitters_of(const Database& database, const std::string& hash) {
  Query row = database.query(R"sql(
      SELECT DISTINCT s.name FROM submission s JOIN version v ON v.id = s.version_id
      WHERE v.hash = ? ORDER BY s.name)sql",
                             hash);
  std::vector<std::string> names;
  while (row.next()) names.push_back(row.text("name"));
  return names;
}

std::string latest_hash(const Database& database, const std::string& name) {
  Query row = database.query(R"sql(
      SELECT v.hash FROM submission s JOIN version v ON v.id = s.version_id
      WHERE s.name = ? ORDER BY s.id DESC)sql",
                             name);
  return row.next() ? row.text("hash") : "";
}

std::set<std::string> retired_bots(const Database& database) {
  std::set<std::string> names;
  for (Query row = database.query("SELECT name FROM bot WHERE retired NOT NULL"); row.next();)
    names.insert(row.text("name"));
  return names;
}

bool set_retired(const Database& database, const std::string& name, bool retired) {
  database
      .query(R"sql(
      UPDATE bot SET retired = CASE WHEN ?2 THEN CURRENT_TIMESTAMP END
      WHERE name = ?1 AND (retired NOT NULL) != ?2)sql",
             name, retired)
      .run();
  return database.number("SELECT changes()") != 0;
}

}  // namespace congkak::arena
