#include "arena/store/database.hpp"

#include <unistd.h>

#include <chrono>
#include <thread>

#include <SQLiteCpp/Database.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include "arena/base/errors.hpp"
#include "arena/base/files.hpp"
#include "arena/store/schema.hpp"

namespace congkak::arena {
namespace {

constexpr std::chrono::seconds kPatience{10};

/// Counting its memory costs SQLite a global lock for each allocation. This must precede its start.
[[maybe_unused]] const int kUncounted = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);

/// A URI, so that no file name is taken for one, or for ":memory:".
std::string file_uri(const std::string& path, std::string_view options = "") {
  std::string uri = "file://";
  for (const char letter : fs::absolute(path).string()) {
    const bool special = letter == '%' || letter == '?' || letter == '#';
    uri += special ? fmt::format("%{:02X}", int{letter}) : std::string(1, letter);
  }
  return uri.append(options);
}

bool has_content(const std::string& path) {
  std::error_code error;
  const auto status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found) return false;
  if (!error && !fs::is_regular_file(status)) {
    throw InputError(path + " is not a file; a database is one, such as results/arena.db");
  }
  if (::access(path.c_str(), R_OK) != 0) throw Failure(with_errno("cannot read " + path));
  return fs::file_size(path) > 0;
}

/// Opened as immutable, a file is read without locks, journals or recovery, so it stays untouched.
void refuse_foreign_file(const std::string& path) {
  bool ours = true;
  try {
    SQLite::Database probe(file_uri(path, "?immutable=1"), SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
    ours = probe.execAndGet("PRAGMA application_id").getInt() == kApplicationId;
  } catch (const SQLite::Exception& error) {
    // Other errors may come from a write in progress; a proper open will tell.
    ours = error.getErrorCode() != SQLITE_NOTADB;
  }
  if (!ours) {
    throw InputError(path + " is not a congkak database, and was left as it is; name another file");
  }
}

void switch_to_write_ahead_log(const Database& database) {
  // The switch can report a lock without waiting for it.
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (true) {
    const int code =
        sqlite3_exec(database.handle(), "PRAGMA journal_mode = WAL", nullptr, nullptr, nullptr);
    if (code == SQLITE_OK) return;
    if (code != SQLITE_BUSY || std::chrono::steady_clock::now() > deadline) database.fail(code);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

}  // namespace

Database::Database(std::string path, const std::string& uri, int flags)
    : path_(std::move(path)), uri_(uri) {
  try {
    connection_ = std::make_unique<SQLite::Database>(
        uri, flags | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX,
        static_cast<int>(std::chrono::milliseconds(kPatience).count()));
  } catch (const SQLite::Exception& error) {
    throw Failure(fmt::format("cannot open the database {}: {}", path_, error.what()));
  }
}

Database::~Database() = default;

std::unique_ptr<Database> Database::open_to_read(const std::string& path) {
  if (!has_content(path)) return nullptr;
  refuse_foreign_file(path);
  const fs::path file = fs::canonical(path);
  const bool logged = fs::exists(file.string() + "-wal");
  const bool writable =
      ::access(file.c_str(), W_OK) == 0 && ::access(file.parent_path().c_str(), W_OK) == 0;
  // SQLite makes its two log files even to read, and only a connection that could write removes
  // them again. One that finds a log must not be able to write, or it would fold the log in.
  const int flags = writable && !logged ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
  const std::string uri = file_uri(path, writable || logged ? "" : "?immutable=1");
  std::unique_ptr<Database> database(new Database(path, uri, flags));
  database->execute("PRAGMA query_only = ON");
  return schema_version(*database) == 0 ? nullptr : std::move(database);
}

std::unique_ptr<Database> Database::open_to_write(const std::string& path) {
  open_to_read(path);  // refuses what must not be touched
  std::error_code error;
  const fs::path folder = fs::absolute(path).parent_path();
  fs::create_directories(folder, error);
  if (error) throw Failure(fmt::format("cannot make {}: {}", folder.string(), error.message()));
  std::unique_ptr<Database> database(
      new Database(path, file_uri(path), SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE));
  // The schema comes first, so that the mark that makes the file ours is never only in the log.
  upgrade_schema(*database);
  switch_to_write_ahead_log(*database);
  database->execute("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL");
  return database;
}

std::unique_ptr<Database> Database::temporary() {
  std::unique_ptr<Database> database(
      new Database("in the temporary folder", "", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE));
  upgrade_schema(*database);
  return database;
}

void Database::execute(const std::string& sql) const {
  const int code = connection_->tryExec(sql);
  if (code != SQLITE_OK) fail(code);
}

std::int64_t Database::last_insert_id() const { return connection_->getLastInsertRowid(); }

std::string Database::read_only_uri() const {
  return uri_ + (uri_.find('?') == std::string::npos ? "?mode=ro" : "&mode=ro");
}

sqlite3* Database::handle() const { return connection_->getHandle(); }

void Database::fail(int code) const {
  const std::string subject = "the database " + path_;
  switch (code & 0xFF) {
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
      throw Failure(
          fmt::format("{} has been locked by another program for {} s; close that program "
                      "or end its transaction",
                      subject, kPatience.count()));
    case SQLITE_FULL: throw Failure("cannot write " + subject + ": the disk is full");
    case SQLITE_IOERR:
      throw Failure("cannot use " + subject + ": disk I/O error; is the disk full, or a quota or " +
                    "file size limit reached?");
    case SQLITE_READONLY:
      throw Failure("cannot write " + subject + ": it or its folder is read-only");
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB: throw Failure(subject + " is damaged; restore a copy of it");
    default: throw Failure(subject + ": " + connection_->getErrorMsg());
  }
}

Transaction::Transaction(const Database& database, Kind kind) : database_(database) {
  database.execute(kind == Kind::writing ? "BEGIN IMMEDIATE" : "BEGIN");
}

Transaction::~Transaction() {
  if (open_) sqlite3_exec(database_.handle(), "ROLLBACK", nullptr, nullptr, nullptr);
}

void Transaction::commit() {
  database_.execute("COMMIT");
  open_ = false;
}

std::string submissions_folder(const std::string& database_path) {
  return fs::weakly_canonical(fs::absolute(database_path)).string() + "-submissions";
}

}  // namespace congkak::arena
