#pragma once

#include <cstdint>
#include <optional>

#include "arena/store/audience.hpp"
#include "arena/store/teams.hpp"

namespace congkak::arena {

/// Who is asking. Every route is told, and shows only what this viewer may see.
struct Viewer {
  enum class Role : std::uint8_t { visitor, team, organiser };

  Role role = Role::visitor;
  std::optional<std::int64_t> contest;  ///< The id of the contest whose site this is, if any.
  StoredTeam team;                      ///< With the role `team`.
  std::string staff;  ///< With the role `organiser` on a contest's site: their name.

  /// For lists and standings, which are the same for every visitor and team.
  Audience audience() const { return {.is_public = role != Role::organiser, .contest = contest}; }
  /// Whether it may see a team's uploads, logs and transcripts.
  bool may_see(std::int64_t owner) const {
    return role == Role::organiser || (role == Role::team && team.id == owner);
  }
};

/// Who may use a route. The `insiders` are the teams and the organiser.
enum class Open : std::uint8_t { to_all, to_insiders, to_teams, to_organiser };

}  // namespace congkak::arena
