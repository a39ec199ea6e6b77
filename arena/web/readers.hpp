#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "arena/output/value.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

/// Gives each request a connection of its own. None stays open, so the database may appear, or be
/// replaced, while the server runs.
class Readers {
 public:
  explicit Readers(std::string path) : path_(std::move(path)) {}

  /// `look` sees one moment of the results, or an empty database if there are none yet.
  Value read(const std::function<Value(const Database&)>& look);

 private:
  class Lease;

  std::string path_;
  std::mutex mutex_;
  int leases_ = 0;
  /// Of connections that overlap, only the first can remove SQLite's log files, and only if it is
  /// closed last.
  std::unique_ptr<Database> first_;
};

}  // namespace congkak::arena
