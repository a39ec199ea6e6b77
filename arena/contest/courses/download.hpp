#pragma once

#include <string>
#include <vector>

#include "arena/common/moment.hpp"
#include "arena/contest/intake/intake.hpp"

namespace congkak::arena {

/// Whoever handed something in.
struct Student {
  std::string site;  ///< Empty for a file that no course site has named; so are the two ids then.
  std::string site_id;  ///< As CourseName::site_id().
  std::string id;
  std::string name;  ///< That of their bot, unless a roster or an earlier download gives another.
  std::string full_name;        ///< If the download tells it besides.
  std::vector<Upload> uploads;  ///< Oldest first.
  std::string doubt;  ///< Why the time of their uploads may be wrong, and what to do about it.
  bool is_dated_by_roster = false;

  /// For messages: the name of their latest file, in quotes.
  std::string label() const;
};

/// A course site's download, or any folder or archive with an entry in each of its files and
/// folders. The times in files' names are in `zone`. Throws InputError if it
/// cannot be read or holds nothing.
std::vector<Student> read_download(const std::string& path,
                                   const std::vector<std::string>& arena_files, const Zone& zone);

}  // namespace congkak::arena
