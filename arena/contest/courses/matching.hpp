#pragma once

#include <vector>

#include "arena/common/model/roster.hpp"
#include "arena/contest/courses/download.hpp"

namespace congkak::arena {

/// The rows of a roster that a student of a download may be.
struct RosterMatch {
  enum class By : std::uint8_t {
    name,   ///< A person's name alone, which a namesake would have too.
    id,     ///< An id alone.
    both,   ///< A person's name, and their id or their group's name.
    group,  ///< The name of a team.
  };

  std::vector<const Roster::Member*> members;  ///< They may be in several teams.
  By by = By::name;
};

/// One for each student. They point into `roster`.
std::vector<RosterMatch> match_roster(const Roster& roster, const std::vector<Student>& students);

}  // namespace congkak::arena
