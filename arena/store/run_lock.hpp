#pragma once

#include <chrono>
#include <string>

#include "arena/common/descriptor.hpp"

namespace congkak::arena {

/// The sole right to change one tournament of a database. The kernel gives it up when the
/// process ends, however it ends.
class RunLock {
 public:
  /// Throws Failure if another run has it. The database's folder must exist.
  RunLock(const std::string& database_path, const std::string& tournament);

 private:
  Descriptor file_;
};

/// Makes congkak's connections take turns, from the start of a writing transaction to the end of
/// its checkpoint. Up to 3.51.2, SQLite can corrupt a database if one connection writes while
/// another checkpoints (the "WAL-reset bug", sqlite.org/wal.html), and its own locks allow that.
class WriteLock {
 public:
  explicit WriteLock(const std::string& database_path);
  /// Returns false if another connection has held it for all of `wait`.
  bool acquire(std::chrono::milliseconds wait) const;
  void release() const;

 private:
  Descriptor file_;
};

bool is_running(const std::string& database_path, const std::string& tournament);
bool is_any_running(const std::string& database_path);

}  // namespace congkak::arena
