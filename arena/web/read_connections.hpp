#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "arena/store/audience.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

/// Gives each request a connection of its own.
class ReadConnections {
 public:
  /// A `fresh` connection ends with its request, so the database may appear, or be replaced, while
  /// `serve` runs. A host keeps its file open anyway, so its connections are `reused`.
  enum class Lifetime : std::uint8_t { fresh, reused };

  ReadConnections(std::string path, Lifetime lifetime)
      : path_(std::move(path)), lifetime_(lifetime) {}

  /// `look` sees one moment of the results, or an empty database if there are none yet. All
  /// requests with `fresh` connections must have one audience.
  void read(const Audience& audience, const std::function<void(const Database&)>& look);

 private:
  class Lease;

  struct Idle {
    Audience audience;
    std::unique_ptr<Database> database;
  };

  std::unique_ptr<Database> take_idle(const Audience& audience);

  /// The upgraded copy of a file with an older schema. It is costly, so it is kept until the file
  /// changes, and requests take turns with it.
  struct Copy {
    std::unique_ptr<Database> database;
    std::string file_stamp;
    std::mutex mutex;
  };

  std::string path_;
  Lifetime lifetime_;
  std::mutex mutex_;
  std::deque<Idle> idle_;  ///< The latest first.
  int leases_ = 0;
  /// Of connections that overlap, only the first can remove SQLite's log files, and only if it is
  /// closed last.
  std::unique_ptr<Database> first_;
  std::shared_ptr<Copy> copy_;
};

}  // namespace congkak::arena
