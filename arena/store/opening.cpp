// Opening a database: what is refused, and how an older schema is brought up to date.

#include <unistd.h>

#include <SQLiteCpp/Database.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/common/private_files.hpp"
#include "arena/store/database.hpp"
#include "arena/store/run_lock.hpp"
#include "arena/store/schema.hpp"
#include "arena/store/summaries.hpp"
#include "arena/store/tournaments.hpp"
#include "arena/store/write_ahead_log.hpp"

namespace congkak::arena {
namespace {

/// A URI, so that SQLite cannot mistake a file's name for a URI or for ":memory:".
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

/// An earlier release, or a copy from a backup, leaves these readable by every user. SQLite gives a
/// log that it makes later the permissions of the database.
void make_database_private(const std::string& path) {
  const std::string file = fs::weakly_canonical(fs::absolute(path));
  for (const char* suffix : {"", "-wal", "-shm", "-journal", "-lock", "-submissions", "-host"})
    make_private(file + suffix);
}

bool is_older(const Database& database) {
  return schema_version(database) < newest_schema_version();
}

void upgrade_file(const Database& database) {
  if (!is_older(database)) return;
  Transaction transaction(database);
  if (!is_older(database)) return;  // another process came first
  // Any run on an older file is an older release's, whose SQL would not fit the new tables.
  if (schema_version(database) > 0 && is_any_running(database.path())) {
    throw Failure("an older congkak is running a tournament in " + database.path() +
                  ", which therefore cannot be upgraded now; wait for that run, or stop it");
  }
  upgrade_schema(database);
  for (const auto id : tournament_ids(database)) refresh_summaries(database, id);
  transaction.commit();
}

/// Without the summaries, which would take longer than the one reading that they could speed up.
void upgrade_temporary(const Database& database) {
  Transaction transaction(database);
  upgrade_schema(database);
  transaction.commit();
}

}  // namespace

std::unique_ptr<Database> Database::open_unchanged(const std::string& path) {
  if (!has_content(path)) return nullptr;
  refuse_foreign_file(path);
  const fs::path file = fs::canonical(path);
  const bool logged = fs::exists(file.string() + "-wal");
  const bool writable =
      ::access(file.c_str(), W_OK) == 0 && ::access(file.parent_path().c_str(), W_OK) == 0;
  // SQLite makes its two log files even to read, and only a connection that could write removes
  // them again. If a log exists already, the connection must be read-only, or closing it would
  // checkpoint the log into the file.
  const int flags = writable && !logged ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
  // A log is read through an index, the -shm file. Where that is missing and cannot be made, no one
  // is writing, and a connection that claims the file for itself keeps the index in memory.
  const bool lacks_index = logged && !writable && !fs::exists(file.string() + "-shm");
  const char* options = lacks_index ? "?vfs=unix-none" : writable || logged ? "" : "?immutable=1";
  std::unique_ptr<Database> database(new Database(path, file_uri(path, options), flags));
  database->is_reader_ = true;
  database->needs_copy_ = lacks_index;
  if (lacks_index) database->execute("PRAGMA locking_mode = EXCLUSIVE");
  database->execute("PRAGMA query_only = ON");
  return schema_version(*database) == 0 ? nullptr : std::move(database);
}

bool Database::exists(const std::string& path) { return open_unchanged(path) != nullptr; }

std::unique_ptr<Database> Database::open_to_read(const std::string& path) {
  auto original = open_unchanged(path);
  if (!original || !(is_older(*original) || original->needs_copy_)) return original;
  std::unique_ptr<Database> copy(
      new Database(path, "", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE));
  copy->is_copy_ = true;
  copy->copy_from(*original, "main");
  upgrade_temporary(*copy);
  copy->execute("PRAGMA query_only = ON");
  return copy;
}

std::unique_ptr<Database> Database::open_to_write(const std::string& path) {
  open_unchanged(path);  // refuses what must not be touched
  const fs::path folder = fs::absolute(path).parent_path();
  create_private_folder(folder);
  create_private_file(path);
  std::unique_ptr<Database> database(
      new Database(path, file_uri(path), SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE));
  make_database_private(path);
  // The schema comes first, so that the application id is in the main file and not only in the log.
  upgrade_file(*database);
  database->log_ = std::make_unique<WriteAheadLog>(*database);
  database->execute("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL");
  return database;
}

std::unique_ptr<Database> Database::temporary() {
  std::unique_ptr<Database> database(
      new Database("in the temporary folder", "", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE));
  upgrade_temporary(*database);
  return database;
}

}  // namespace congkak::arena
