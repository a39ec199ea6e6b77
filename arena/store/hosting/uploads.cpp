#include "arena/store/hosting/uploads.hpp"

#include "arena/store/contests.hpp"

namespace congkak::arena {
namespace {

constexpr std::int64_t kLargestKeptUpload = 256 << 10;

template <typename... Values>
std::vector<StoredUpload> uploads_where(const Database& database, const std::string& condition,
                                        const Values&... values) {
  Query row = database.query(R"sql(
      SELECT u.id, team_id, file, sent, bytes, tries, memory_failures, state, outcome, trial_id,
        u.id IN (SELECT upload_id FROM upload_content) AS has_content
      FROM upload u CROSS JOIN team t ON t.id = u.team_id WHERE )sql" +
                                 condition,
                             values...);
  std::vector<StoredUpload> uploads;
  while (row.next()) {
    uploads.push_back({.id = row.integer("id"),
                       .team = row.integer("team_id"),
                       .file = row.text("file"),
                       .sent = row.integer("sent"),
                       .bytes = row.integer("bytes"),
                       .tries = row.small("tries"),
                       .memory_failures = row.small("memory_failures"),
                       .state = row.text("state"),
                       .outcome = row.text("outcome"),
                       .has_content = row.flag("has_content"),
                       .trial = row.maybe<std::int64_t>("trial_id")});
  }
  return uploads;
}

}  // namespace

std::int64_t queue_upload(const Database& database, const StoredUpload& upload,
                          const std::string& content) {
  database
      .query("INSERT INTO upload (team_id, file, sent, bytes, trial_id) VALUES (?, ?, ?, ?, ?)",
             upload.team, upload.file, upload.sent, content.size(), upload.trial)
      .run();
  const std::int64_t id = database.last_insert_id();
  database.query("INSERT INTO upload_content VALUES (?, CAST(? AS BLOB))", id, content).run();
  return id;
}

std::optional<StoredUpload> find_upload(const Database& database, const std::string& contest,
                                        std::int64_t id) {
  const auto found = uploads_where(database, "contest_id = ? AND u.id = ? AND trial_id IS NULL",
                                   find_contest(database, contest), id);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<StoredUpload> uploads_of(const Database& database, std::int64_t team) {
  return uploads_where(database, "team_id = ? AND trial_id IS NULL ORDER BY u.id", team);
}

std::vector<StoredUpload> check_queue(const Database& database, const std::string& contest) {
  return uploads_where(database, R"sql(
      contest_id = ? AND state != 'done'
      ORDER BY row_number() OVER (PARTITION BY team_id ORDER BY u.id), check_turn, u.id)sql",
                       find_contest(database, contest));
}

std::vector<StoredUpload> waiting_uploads(const Database& database, const std::string& contest) {
  std::vector<StoredUpload> uploads = check_queue(database, contest);
  std::erase_if(uploads, [](const StoredUpload& upload) { return upload.trial.has_value(); });
  return uploads;
}

bool is_being_checked(const Database& database, std::int64_t team) {
  return database.number("SELECT 1 FROM upload WHERE team_id = ? AND state = 'checking'", team)
      .has_value();
}

std::optional<std::string> upload_content(const Database& database, std::int64_t id) {
  Query row = database.query("SELECT content FROM upload_content WHERE upload_id = ?", id);
  return row.next() ? std::optional(row.text("content")) : std::nullopt;
}

bool begin_check(const Database& database, const StoredUpload& upload) {
  Transaction transaction(database);
  database
      .query(R"sql(
      UPDATE upload SET state = 'checking', tries = tries + 1
      WHERE id = ? AND state != 'done')sql",
             upload.id)
      .run();
  if (database.number("SELECT changes()") == 0) return false;
  database
      .query(R"sql(
      UPDATE team SET check_turn = (SELECT coalesce(max(check_turn), 0) + 1 FROM team)
      WHERE id = ?)sql",
             upload.team)
      .run();
  transaction.commit();
  return true;
}

void postpone_check(const Database& database, std::int64_t id, bool ran_out_of_memory) {
  database
      .query(R"sql(
      UPDATE upload SET state = 'queued', tries = tries - 1, memory_failures = memory_failures + ?
      WHERE id = ? AND state = 'checking')sql",
             ran_out_of_memory, id)
      .run();
}

void end_check(const Database& database, const StoredUpload& upload, const std::string& outcome,
               std::int64_t bytes_added) {
  const bool stays = outcome == "accepted" && upload.bytes <= kLargestKeptUpload;
  Transaction transaction(database);
  database
      .query("UPDATE upload SET state = 'done', outcome = ?, bytes = ? WHERE id = ?", outcome,
             bytes_added + (stays ? upload.bytes : 0), upload.id)
      .run();
  database
      .query(R"sql(
      DELETE FROM upload_content WHERE upload_id IN (
        SELECT id FROM (
          SELECT id, outcome, row_number() OVER (ORDER BY id DESC) AS age
          FROM upload WHERE team_id = ?1 AND state = 'done') u
          JOIN upload_content c ON c.upload_id = u.id
        WHERE iif(length(content) > ?2, age > 1 OR outcome != 'refused',
                  age > 50 AND outcome != 'accepted')))sql",
             upload.team, kLargestKeptUpload)
      .run();
  transaction.commit();
}

void delete_upload(const Database& database, std::int64_t id) {
  database.query("DELETE FROM upload_content WHERE upload_id = ?", id).run();
  database.query("DELETE FROM upload WHERE id = ?", id).run();
}

}  // namespace congkak::arena
