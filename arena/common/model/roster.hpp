#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace congkak::arena {

/// The people who may enter a contest (docs/rosters.md).
struct Roster {
  struct Id {
    /// Canvas and Moodle number people themselves, so one person's `canvas` or `moodle` id may
    /// equal another's student `number`. A `plain` id, from a column `id`, may be of any kind.
    enum class Kind : std::uint8_t { plain, canvas, moodle, number, login, email };

    Kind kind = Kind::plain;
    std::string text;
  };

  /// A person, or a team whose people the roster does not list.
  struct Member {
    std::string team;
    bool names_the_team = false;     ///< `team` is this person's name.
    std::vector<std::string> names;  ///< Each spelling of the person's name that the files give.
    std::vector<Id> ids;
    std::string handed_in;           ///< When their work came, as written; or empty.
    bool is_marked_late = false;     ///< By Moodle's grading worksheet.
    std::vector<std::string> cells;  ///< Under `columns`.

    std::string name() const { return names.empty() ? "" : names.front(); }
    bool is_person() const { return !names.empty() || !ids.empty(); }
    /// Empty if they have none of this kind.
    std::string id(Id::Kind kind) const {
      for (const Id& one : ids) {
        if (one.kind == kind) return one.text;
      }
      return "";
    }
  };

  std::vector<std::string> files;    ///< Absolute.
  std::vector<std::string> columns;  ///< All but the one that names the team.
  std::vector<Member> members;
};

}  // namespace congkak::arena
