#include "arena/store/database.hpp"

#include <chrono>

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/common/free_space.hpp"
#include "arena/store/write_ahead_log.hpp"

namespace congkak::arena {
namespace {

/// Memory statistics cost SQLite a global lock for each allocation. They can only be turned off
/// before SQLite is initialised.
[[maybe_unused]] const int kUncounted = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);

}  // namespace

Database::Database(std::string path, const std::string& uri, int flags)
    : path_(std::move(path)), uri_(uri) {
  try {
    connection_ = std::make_unique<SQLite::Database>(
        uri, flags | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX,
        static_cast<int>(std::chrono::milliseconds(kLockWait).count()));
  } catch (const SQLite::Exception& error) {
    throw Failure(fmt::format("cannot open the database {}: {}", path_, error.what()));
  }
}

Database::~Database() = default;

void Database::execute(const std::string& sql) const {
  // A kept statement remembers how many columns it had, and a new view may give it more.
  if (sql.find("CREATE ") != std::string::npos) idle_statements_.clear();
  const int code = connection_->tryExec(sql);
  if (code != SQLITE_OK) fail(code);
}

std::int64_t Database::last_insert_id() const { return connection_->getLastInsertRowid(); }

void Database::attach(const Database& other, const std::string& name) const {
  // A copy's file has no name, so it is copied once more, into a temporary schema.
  const char* mode = other.uri_.find('?') == std::string::npos ? "?mode=ro" : "&mode=ro";
  query("ATTACH ? AS " + name, other.is_copy_ ? "" : other.uri_ + mode).next();
  if (other.is_copy_) copy_from(other, name);
}

void Database::copy_from(const Database& source, const std::string& schema) const {
  sqlite3_backup* backup = sqlite3_backup_init(handle(), schema.c_str(), source.handle(), "main");
  if (backup == nullptr) fail(sqlite3_errcode(handle()));
  const int code = sqlite3_backup_step(backup, -1);
  sqlite3_backup_finish(backup);
  if (code == SQLITE_FULL || (code & 0xFF) == SQLITE_IOERR) {
    throw Failure(
        fmt::format("{} must be read through a copy, which does not fit in the temporary folder: "
                    "{}; make room there, or set $TMPDIR",
                    source.path(), sqlite3_errstr(code)));
  }
  if (code != SQLITE_DONE) source.fail(code);
}

sqlite3* Database::handle() const { return connection_->getHandle(); }

std::string Database::full_disk_message() const {
  const bool writes_file = !uri_.empty() && !is_reader_;
  if (writes_file && free_bytes(fs::absolute(path_).parent_path()) < kFullDiskBytes) {
    return "cannot write the database " + path_ + ": the disk is full";
  }
  // SQLite keeps large sorts and temporary tables in files, in a folder of its own choice.
  char* example = nullptr;
  sqlite3_file_control(handle(), "main", SQLITE_FCNTL_TEMPFILENAME, static_cast<void*>(&example));
  const std::string folder =
      example != nullptr ? " " + fs::path(example).parent_path().string() : "";
  sqlite3_free(example);
  return "the temporary folder" + folder + " is full; make room there, or set $TMPDIR";
}

void Database::check_in_place() const {
  int has_moved = 0;
  sqlite3_file_control(handle(), "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
  if (has_moved != 0)
    throw Failure("the database " + path_ + " was deleted or moved while it was in use");
}

void Database::fail(int code) const {
  const std::string subject = "the database " + path_;
  switch (code & 0xFF) {
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
      throw DatabaseLocked(
          fmt::format("{} has been locked by another program for {} s; close that program "
                      "or end its transaction",
                      subject, kLockWait.count()));
    case SQLITE_FULL: throw Failure(full_disk_message());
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

Transaction::Transaction(const Database& database, Kind kind)
    : database_(database), log_(kind == Kind::writing ? database.log_.get() : nullptr) {
  if (log_ != nullptr && !log_->lock().acquire(kLockWait)) database.fail(SQLITE_BUSY);
  const int code =
      database.connection_->tryExec(kind == Kind::writing ? "BEGIN IMMEDIATE" : "BEGIN");
  if (code == SQLITE_OK) return;
  if (log_ != nullptr) log_->lock().release();
  database.fail(code);
}

Transaction::~Transaction() {
  if (!open_) return;
  sqlite3_exec(database_.handle(), "ROLLBACK", nullptr, nullptr, nullptr);
  if (log_ != nullptr) log_->lock().release();
}

void Transaction::commit() {
  // A file that has lost its name can still be written, but all of that would be lost.
  if (log_ != nullptr) database_.check_in_place();
  database_.execute("COMMIT");
  open_ = false;
  if (log_ == nullptr) return;
  log_->checkpoint_if_due();
  log_->lock().release();
}

std::string submissions_folder(const std::string& database_path) {
  return fs::weakly_canonical(fs::absolute(database_path)).string() + "-submissions";
}

}  // namespace congkak::arena
