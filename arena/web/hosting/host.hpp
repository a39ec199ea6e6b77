#pragma once

#include <memory>
#include <thread>

#include "arena/contest/hosting/following.hpp"
#include "arena/store/run_lock.hpp"
#include "arena/web/hosting/routes.hpp"
#include "arena/web/site.hpp"

namespace congkak::arena {

/// A whole competition site but for its server: `serve`'s routes as each viewer may see them, its
/// own, and the threads that check, play and follow edits.
class Host {
 public:
  /// Makes the database, and copies the references. Throws InputError or Failure.
  Host(Hosted& hosted, SiteOptions options, const std::stop_token& stop);

  const Router& router() const { return site_.router(); }
  /// Call once the server is sure to start. The threads end with this object.
  void start_work();

 private:
  Hosted& hosted_;
  EditFollower edits_;
  std::unique_ptr<Database> database_;
  RunLock lock_;
  ContestCalls calls_;
  Access access_;
  Site site_;
  std::stop_token stop_;
  std::vector<std::jthread> threads_;
};

}  // namespace congkak::arena
