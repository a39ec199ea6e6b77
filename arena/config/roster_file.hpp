#pragma once

#include <string>
#include <vector>

#include "arena/common/model/roster.hpp"

namespace congkak::arena {

/// One CSV file of a roster.
struct RosterFile {
  struct Entry {
    Roster::Member member;  ///< Its `team` is empty unless the file gives one.
    std::string place;      ///< `teams.csv:12`
  };

  std::string path;
  std::vector<std::string> columns;  ///< As in Roster.
  std::vector<Entry> entries;
};

/// Reads it as a spreadsheet or a course site saves it, without the rows that are not people. Only
/// the first file of a roster needs names. Throws InputError, as `file:line: cause`.
RosterFile read_roster_file(const std::string& path, bool is_first);

}  // namespace congkak::arena
