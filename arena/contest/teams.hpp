#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "arena/common/model/contest_spec.hpp"
#include "arena/store/renaming.hpp"
#include "arena/store/submissions.hpp"
#include "arena/store/teams.hpp"

namespace congkak::arena {

/// A team with what it has handed in. One that only the roster knows of has the id 0.
struct Team : StoredTeam {
  std::optional<Moment> deadline;            ///< The later of the common one and its extension.
  std::vector<SubmissionAttempt> attempts;   ///< Oldest first.
  std::optional<Moment> late_deadline;       ///< The end of the late days after `deadline`.
  bool is_in_milestone = false;              ///< See team_in_stage().
  std::vector<std::int64_t> milestone_ends;  ///< When its late days for each milestone end.
  /// What Roster::Member::team is for its people: its name, or one that it had before.
  std::string roster_name;

  bool is_late(const SubmissionAttempt& attempt) const;
  /// The days begun since its deadline, or 0 if it was on time. Nothing if it came after the late
  /// days, or is late by a time that nobody knows.
  std::optional<int> days_late(const SubmissionAttempt& attempt) const;

  /// Each of these gives an accepted attempt, or null. This one is its latest that was on time.
  const SubmissionAttempt* current_attempt() const;
  /// The one that plays in ranked stages: the team's choice, or else the current one.
  const SubmissionAttempt* final_attempt() const;
  /// The one that plays in gauntlets: the late work that the team chose, or else the final one, or
  /// else its first in the late days.
  const SubmissionAttempt* gauntlet_attempt() const;
  /// The one that was sent first of those that are late, but within the late days; of any version,
  /// or of this one.
  const SubmissionAttempt* first_late_attempt(std::optional<int> version = {}) const;
};

/// Whether teams play the references in it. Any other stage is ranked.
bool is_gauntlet(const Stage& stage);

/// The stage's own deadline, or else the contest's.
std::optional<Moment> common_deadline(const ContestSpec& contest, const Stage& stage);

/// In a milestone, a team has the deadline, the extension and the choices of that milestone. In any
/// other stage it is unchanged.
Team team_in_stage(const ContestSpec& contest, Team team, const Stage& stage);

/// The last moment at which the team's work can count in any stage. Nothing if there is no end.
std::optional<Moment> closing_time(const ContestSpec& contest, const Team& team);

/// The roster's teams, in its order, and those that joined by the code. Without a roster, everyone
/// who has been invited, has joined or has submitted, by name.
std::vector<Team> load_teams(const Database& database, const ContestSpec& contest);
Team load_team(const Database& database, const ContestSpec& contest, std::int64_t id);
/// Throws InputError, which says what there is instead.
Team require_team(const Database& database, const ContestSpec& contest, const std::string& name);

bool is_reference(const ContestSpec& contest, const std::string& name);

/// The present name of the team that a roster or an upload calls `name`. Nothing if that team has
/// been erased. A former name is free for a new team once the roster also has the present one.
std::optional<std::string> present_name(const ContestSpec& contest, const FormerNames& former,
                                        const std::string& name);

/// Whether the roster lists the team, by its present name or a former one.
bool is_on_roster(const Database& database, const ContestSpec& contest, const StoredTeam& team);

/// Whether load_teams() has it under this very name. That reads no other team. If it is false,
/// load_teams() may still have the team because the roster lists a former name.
bool is_entrant(const ContestSpec& contest, const StoredTeam& team);
/// Whether load_teams() has it, given that it has a token.
bool takes_part(const Database& database, const ContestSpec& contest, const StoredTeam& team);

/// Says where the roster still has a team that was renamed or erased.
std::vector<std::string> roster_warnings(const Database& database, const ContestSpec& contest);

/// The Unix times of every deadline and extension, and of the end of the late days after each.
std::set<std::int64_t> all_deadlines(const Database& database, const ContestSpec& contest);

/// Whether an invited team with work is missing from the roster, while a team on it has no work.
/// The two may be one team under two names.
bool may_have_renamed_team(const Database& database, const ContestSpec& contest);

/// A warning about submitted bots that the contest leaves out, if there are any.
std::optional<std::string> strays_warning(const Database& database, const ContestSpec& contest);

}  // namespace congkak::arena
