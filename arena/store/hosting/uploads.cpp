#include "arena/store/hosting/uploads.hpp"

namespace congkak::arena {

namespace {

constexpr std::int64_t kLargestKeptUpload = 256 << 10;

template <typename... Values>
std::vector<StoredUpload> uploads_where(const Database& database, const std::string& condition,
                                        const Values&... values) {
  Query row = database.query(
      "SELECT id, team, file, sent, bytes, tries, state FROM upload u WHERE " + condition,
      values...);
  std::vector<StoredUpload> uploads;
  while (row.next())
    uploads.push_back({row.integer(0), row.text(1), row.text(2), row.integer(3), row.integer(4),
                       row.small(5), row.text(6)});
  return uploads;
}

}  // namespace

std::int64_t queue_upload(const Database& database, const std::string& contest,
                          const StoredUpload& upload, const std::string& content) {
  database
      .query("INSERT INTO upload (contest, team, file, sent, bytes) VALUES (?, ?, ?, ?, ?)",
             contest, upload.team, upload.file, upload.sent, content.size())
      .run();
  const std::int64_t id = database.last_insert_id();
  database
      .query("INSERT INTO upload_content (upload_id, content) VALUES (?, CAST(? AS BLOB))", id,
             content)
      .run();
  return id;
}

std::optional<StoredUpload> find_upload(const Database& database, const std::string& contest,
                                        std::int64_t id) {
  const auto found = uploads_where(database, "contest = ? AND id = ?", contest, id);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<StoredUpload> uploads_of(const Database& database, const std::string& contest,
                                     const std::string& team) {
  return uploads_where(database, "contest = ? AND team = ? ORDER BY id", contest, team);
}

std::vector<StoredUpload> waiting_uploads(const Database& database, const std::string& contest) {
  return uploads_where(database,
                       "contest = ?1 AND state != 'done' ORDER BY row_number() OVER (PARTITION BY "
                       "team ORDER BY id), "
                       "(SELECT max(turn) FROM upload WHERE contest = ?1 AND team = u.team), id",
                       contest);
}

std::optional<std::string> upload_content(const Database& database, std::int64_t id) {
  Query row = database.query("SELECT content FROM upload_content WHERE upload_id = ?", id);
  return row.next() ? std::optional(row.text(0)) : std::nullopt;
}

void begin_check(const Database& database, std::int64_t id) {
  Transaction transaction(database);
  database.execute(
      "UPDATE upload SET state = 'queued' WHERE state != 'done' AND state = 'checking'");
  database
      .query(
          "UPDATE upload SET state = 'checking', tries = tries + 1, turn = (SELECT "
          "coalesce(max(turn), 0) + 1 FROM upload) WHERE id = ?",
          id)
      .run();
  transaction.commit();
}

void postpone_check(const Database& database, std::int64_t id) {
  database.query("UPDATE upload SET state = 'queued', tries = tries - 1 WHERE id = ?", id).run();
}

void end_check(const Database& database, const std::string& contest, const StoredUpload& upload,
               std::int64_t bytes_kept) {
  Transaction transaction(database);
  database.query("UPDATE upload SET state = 'done', bytes = ? WHERE id = ?", bytes_kept, upload.id)
      .run();
  database
      .query(
          "DELETE FROM upload_content WHERE upload_id IN (SELECT id FROM upload WHERE contest = ? "
          "AND team = ? AND state = 'done' AND (id != ? OR ?))",
          contest, upload.team, upload.id, upload.bytes > kLargestKeptUpload)
      .run();
  transaction.commit();
}

}  // namespace congkak::arena
