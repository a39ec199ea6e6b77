#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "arena/reports/output/value.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

/// Gives each request a connection of its own. No connection to the file outlasts the requests, so
/// the database may appear, or be replaced, while the server runs.
class ReadConnections {
 public:
  explicit ReadConnections(std::string path) : path_(std::move(path)) {}

  /// `look` sees one moment of the results, or an empty database if there are none yet.
  Value read(const std::function<Value(const Database&)>& look);

 private:
  class Lease;

  /// The upgraded copy of a file with an older schema. It is costly, so it is kept until the file
  /// changes, and requests take turns with it.
  struct Copy {
    std::unique_ptr<Database> database;
    std::string file_stamp;
    std::mutex mutex;
  };

  std::string path_;
  std::mutex mutex_;
  int leases_ = 0;
  /// Of connections that overlap, only the first can remove SQLite's log files, and only if it is
  /// closed last.
  std::unique_ptr<Database> first_;
  std::shared_ptr<Copy> copy_;
};

}  // namespace congkak::arena
