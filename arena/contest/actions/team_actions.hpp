#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/contest/teams.hpp"

namespace congkak::arena {

/// What can be done to a contest's teams. Each action is one function, which its command and its
/// route both call. It makes its own transaction, and throws InputError if it does not apply.

struct Invitation {
  std::string team;
  std::string token;
  std::string roster_name;  ///< See Team::roster_name.
};

/// What an invitation does to someone who has a token already.
enum class OldToken : std::uint8_t { keep, replace };

/// Gives tokens to these teams, or without names to all. If the contest has no roster, a name that
/// is new makes a team.
std::vector<Invitation> invite_teams(const Database& database, const ContestSpec& contest,
                                     const std::vector<std::string>& names, OldToken old);
/// The team's token stops working. It stays in the contest, and OldToken::replace gives it another.
void revoke_team(const Database& database, const ContestSpec& contest, const std::string& name);

/// The team keeps its token, versions and games. The roster may have the new name already, or get
/// it later. Returns what is left for the organiser to do, in a sentence; empty if nothing is.
std::string rename_team(const Database& database, const ContestSpec& contest,
                        const std::string& old_name, const std::string& new_name);
/// Makes a team for a visitor who gave the join code at the Unix time `asked`.
Invitation join_contest(const Database& database, const ContestSpec& contest,
                        const std::string& name, std::int64_t asked);

struct Extension {
  Moment deadline;
  bool may_be_past = false;  ///< As when the organiser accepts an entry that came late.
};
/// Moves the team's deadline for `milestone`, a stage's name, or else for the contest. Without
/// `extension`, the team has the common deadline again. Returns what this means for the published
/// stages, in sentences; empty if it means nothing.
std::string extend_deadline(const Database& database, const ContestSpec& contest, const Team& team,
                            const std::optional<Extension>& extension,
                            const std::optional<std::string>& milestone = {});

struct VersionChoice {
  std::optional<int> version;  ///< Without one, the choice is taken back.
  /// A stage's name. Without one, the choice is for the contest's deadline, and for each milestone
  /// that is still open.
  std::optional<std::string> milestone;
  std::optional<std::int64_t> asked;  ///< The Unix time, if the team itself asks.
};
/// The version must have been accepted on time, or in the late days; then it counts in gauntlets
/// only. In the late days, a team can change nothing else. Returns what hide_outdated_stages()
/// says.
std::string choose_final_version(const Database& database, const ContestSpec& contest,
                                 const Team& team, const VersionChoice& choice);

/// Only for a team that has an alias. Returns the new one as it is stored.
std::string change_alias(const Database& database, const ContestSpec& contest, const Team& team,
                         const std::string& alias);

/// Throws Denied if work that the team sends at the Unix time `asked` could count in no stage.
void require_open(const ContestSpec& contest, const Team& team, std::int64_t asked);

}  // namespace congkak::arena
