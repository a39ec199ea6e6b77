#pragma once

#include <stop_token>
#include <string>

#include "arena/contest/hosting/hosted.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

/// Keeps a host's contest the same as its file, its roster and its text.
class EditFollower {
 public:
  /// Make it straight after the contest was read, since it takes the files for unchanged.
  explicit EditFollower(Hosted& hosted);

  /// Works until a stop is requested. A bad edit changes nothing, and is the host's trouble until
  /// it is mended.
  void follow(const Database& database, const std::stop_token& stop);

 private:
  void take_up_edit(const Database& database, const std::stop_token& stop);

  Hosted& hosted_;
  std::string configured_database_;  ///< As the file named it at the start.
  std::string stamp_;                ///< Of the files when they were last taken up.
};

}  // namespace congkak::arena
