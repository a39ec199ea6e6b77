#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "arena/reports/output/value.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

/// The arguments of show_only(). By default all is shown.
struct Shown {
  std::string tournaments;
  bool their_bots_only = false;

  bool operator==(const Shown&) const = default;
};

/// Gives each request a connection of its own.
class ReadConnections {
 public:
  /// Unless `is_hosted`, no connection to the file outlasts the requests, so the database may
  /// appear, or be replaced, while the server runs. A host has the file open anyway, and reuses
  /// them.
  ReadConnections(std::string path, bool is_hosted)
      : path_(std::move(path)), is_hosted_(is_hosted) {}

  /// `look` sees one moment of the results, or an empty database if there are none yet. Only a
  /// host may show less than all.
  Value read(const std::function<Value(const Database&)>& look, const Shown& shown = {});

 private:
  class Lease;

  struct Idle {
    Shown shown;
    std::unique_ptr<Database> database;
  };

  std::unique_ptr<Database> take_idle(const Shown& shown);

  /// The upgraded copy of a file with an older schema. It is costly, so it is kept until the file
  /// changes, and requests take turns with it.
  struct Copy {
    std::unique_ptr<Database> database;
    std::string file_stamp;
    std::mutex mutex;
  };

  std::string path_;
  bool is_hosted_;
  std::mutex mutex_;
  std::deque<Idle> idle_;  ///< The latest first.
  int leases_ = 0;
  /// Of connections that overlap, only the first can remove SQLite's log files, and only if it is
  /// closed last.
  std::unique_ptr<Database> first_;
  std::shared_ptr<Copy> copy_;
};

}  // namespace congkak::arena
