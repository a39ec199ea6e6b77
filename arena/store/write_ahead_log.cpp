#include "arena/store/write_ahead_log.hpp"

#include <thread>

#include <sqlite3.h>

namespace congkak::arena {
namespace {

constexpr int kPagesPerCheckpoint = 2000;  // 8 MB
constexpr std::chrono::seconds kWaitForReaders{2};

}  // namespace

WriteAheadLog::WriteAheadLog(const Database& database)
    : database_(database), lock_(database.path()), due_at_(kPagesPerCheckpoint) {
  // The switch can report a lock without waiting for it.
  const auto deadline = std::chrono::steady_clock::now() + kLockWait;
  while (true) {
    const int code =
        sqlite3_exec(database.handle(), "PRAGMA journal_mode = WAL", nullptr, nullptr, nullptr);
    if (code == SQLITE_OK) break;
    if (code != SQLITE_BUSY || std::chrono::steady_clock::now() > deadline) database.fail(code);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  database.execute("PRAGMA journal_size_limit = 16000000");
  const auto note_size = [](void* pages, sqlite3*, const char*, int now) {
    *static_cast<int*>(pages) = now;
    return SQLITE_OK;
  };
  sqlite3_wal_hook(database.handle(), note_size, &pages_);
}

WriteAheadLog::~WriteAheadLog() { sqlite3_wal_hook(database_.handle(), nullptr, nullptr); }

void WriteAheadLog::checkpoint_if_due() {
  if (pages_ < kPagesPerCheckpoint) due_at_ = kPagesPerCheckpoint;
  if (pages_ < due_at_) return;
  sqlite3* handle = database_.handle();
  // Many short waits: a long one can be stuck on a reader's slot that newer readers keep taking.
  sqlite3_busy_timeout(handle, 5);
  const auto deadline = std::chrono::steady_clock::now() + kWaitForReaders;
  int code = SQLITE_BUSY;
  while (code == SQLITE_BUSY && std::chrono::steady_clock::now() < deadline) {
    code = sqlite3_wal_checkpoint_v2(handle, "main", SQLITE_CHECKPOINT_RESTART, nullptr, nullptr);
  }
  sqlite3_busy_timeout(handle, static_cast<int>(std::chrono::milliseconds(kLockWait).count()));
  // The commit stands whatever happened. A long reading, such as `verify`, is waited for ever more
  // rarely.
  due_at_ = code == SQLITE_OK ? kPagesPerCheckpoint : pages_ + pages_ / 2;
  if (code == SQLITE_OK) pages_ = 0;
}

}  // namespace congkak::arena
