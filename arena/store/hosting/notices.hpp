#pragma once

#include <string>
#include <vector>

#include "arena/store/database.hpp"

namespace congkak::arena {

/// Plain text that every page of a contest's site shows.
struct Notice {
  std::int64_t id = 0;
  std::int64_t time = 0;  ///< Unix time.
  std::string text;
};

/// Returns its id.
std::int64_t store_notice(const Database& database, const std::string& contest,
                          const std::string& text);
void mark_notice_withdrawn(const Database& database, std::int64_t id);

/// Those that are not withdrawn, oldest first.
std::vector<Notice> shown_notices(const Database& database, const std::string& contest);

}  // namespace congkak::arena
