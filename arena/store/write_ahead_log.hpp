#pragma once

#include "arena/store/database.hpp"
#include "arena/store/run_lock.hpp"

namespace congkak::arena {

/// The log of a connection that writes to a file. It replaces SQLite's automatic checkpoints, which
/// let the log grow for as long as some reader is always at work.
class WriteAheadLog {
 public:
  explicit WriteAheadLog(const Database& database);
  ~WriteAheadLog();
  WriteAheadLog(const WriteAheadLog&) = delete;
  WriteAheadLog& operator=(const WriteAheadLog&) = delete;

  const WriteLock& lock() const { return lock_; }

  /// After a commit, with the lock held. Once the log is large, it moves the log into the database
  /// and waits a little for the readers, so that the next commit starts the log over.
  void checkpoint_if_due();

 private:
  const Database& database_;
  WriteLock lock_;
  int pages_ = 0;
  int due_at_;
};

}  // namespace congkak::arena
