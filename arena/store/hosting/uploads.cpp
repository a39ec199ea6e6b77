#include "arena/store/hosting/uploads.hpp"

#include "arena/store/contests.hpp"

namespace congkak::arena {
namespace {

constexpr std::int64_t kLargestKeptUpload = 256 << 10;

template <typename... Values>
std::vector<StoredUpload> uploads_where(const Database& database, const std::string& condition,
                                        const Values&... values) {
  Query row = database.query(R"sql(
      SELECT u.id, team_id, file, sent, bytes, tries, state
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
                       .state = row.text("state")});
  }
  return uploads;
}

std::optional<std::string> refusal_of(const Database& database, const StoredUpload& upload) {
  Query row = database.query(R"sql(
    SELECT refusal FROM team t JOIN bot b ON b.id = t.bot_id JOIN submission s ON s.name = b.name
    WHERE t.id = ? AND s.attempt = ?)sql",
                             upload.team, upload.attempt());
  return row.next() ? row.maybe<std::string>("refusal") : std::nullopt;
}

}  // namespace

std::int64_t queue_upload(const Database& database, const StoredUpload& upload,
                          const std::string& content) {
  database
      .query("INSERT INTO upload (team_id, file, sent, bytes) VALUES (?, ?, ?, ?)", upload.team,
             upload.file, upload.sent, content.size())
      .run();
  const std::int64_t id = database.last_insert_id();
  database.query("INSERT INTO upload_content VALUES (?, CAST(? AS BLOB))", id, content).run();
  return id;
}

std::optional<StoredUpload> find_upload(const Database& database, const std::string& contest,
                                        std::int64_t id) {
  const auto found =
      uploads_where(database, "contest_id = ? AND u.id = ?", find_contest(database, contest), id);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<StoredUpload> uploads_of(const Database& database, std::int64_t team) {
  return uploads_where(database, "team_id = ? ORDER BY u.id", team);
}

std::vector<StoredUpload> waiting_uploads(const Database& database, const std::string& contest) {
  return uploads_where(database, R"sql(
      contest_id = ? AND state != 'done'
      ORDER BY row_number() OVER (PARTITION BY team_id ORDER BY u.id),
        (SELECT max(turn) FROM upload WHERE team_id = t.id), u.id)sql",
                       find_contest(database, contest));
}

std::optional<std::string> upload_content(const Database& database, std::int64_t id) {
  Query row = database.query("SELECT content FROM upload_content WHERE upload_id = ?", id);
  return row.next() ? std::optional(row.text("content")) : std::nullopt;
}

std::vector<std::pair<StoredUpload, std::string>> refused_uploads(const Database& database,
                                                                  const std::string& contest) {
  const std::vector<StoredUpload> latest = uploads_where(database, R"sql(
    contest_id = ? AND u.id IN (SELECT upload_id FROM upload_content)
      AND u.id = (SELECT max(id) FROM upload WHERE team_id = t.id))sql",
                                                         find_contest(database, contest));
  std::vector<std::pair<StoredUpload, std::string>> refused;
  for (const StoredUpload& upload : latest) {
    if (auto reason = refusal_of(database, upload))
      refused.emplace_back(upload, std::move(*reason));
  }
  return refused;
}

void begin_check(const Database& database, std::int64_t id) {
  Transaction transaction(database);
  // The first condition lets SQLite use the index of waiting uploads.
  database.execute(
      "UPDATE upload SET state = 'queued' WHERE state != 'done' AND state = 'checking'");
  database
      .query(R"sql(
      UPDATE upload SET state = 'checking', tries = tries + 1,
        turn = (SELECT coalesce(max(turn), 0) + 1 FROM upload)
      WHERE id = ?)sql",
             id)
      .run();
  transaction.commit();
}

void postpone_check(const Database& database, std::int64_t id) {
  database.query("UPDATE upload SET state = 'queued', tries = tries - 1 WHERE id = ?", id).run();
}

void end_check(const Database& database, const StoredUpload& upload, std::int64_t bytes_kept) {
  Transaction transaction(database);
  database.query("UPDATE upload SET state = 'done', bytes = ? WHERE id = ?", bytes_kept, upload.id)
      .run();
  database
      .query(R"sql(
      DELETE FROM upload_content WHERE upload_id IN
        (SELECT id FROM upload WHERE team_id = ? AND state = 'done' AND (id != ? OR ?)))sql",
             upload.team, upload.id,
             upload.bytes > kLargestKeptUpload && !refusal_of(database, upload))
      .run();
  transaction.commit();
}

}  // namespace congkak::arena
