#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/common/model/contest_spec.hpp"
#include "arena/store/submissions.hpp"
#include "arena/store/teams.hpp"

namespace congkak::arena {

/// A team with what it has handed in. One that only the roster knows of has the id 0.
struct Team : StoredTeam {
  std::optional<Moment> deadline;           ///< The later of the contest's and its extension.
  std::vector<SubmissionAttempt> attempts;  ///< Oldest first.

  bool is_late(const SubmissionAttempt& attempt) const;
  /// Its latest accepted attempt that was on time, or null.
  const SubmissionAttempt* current_attempt() const;
  /// The attempt that plays in the stages: the one that the team chose, or else the current one.
  const SubmissionAttempt* final_attempt() const;
};

/// The roster's teams, in its order, and those that joined by the code. Without a roster, everyone
/// who has been invited, has joined or has submitted, by name.
std::vector<Team> load_teams(const Database& database, const ContestSpec& contest);
Team load_team(const Database& database, const ContestSpec& contest, std::int64_t id);
/// Throws InputError, which says what there is instead.
Team require_team(const Database& database, const ContestSpec& contest, const std::string& name);

bool is_reference(const ContestSpec& contest, const std::string& name);

/// The Unix time of the last team's deadline, or nothing if the contest has none.
std::optional<std::int64_t> last_deadline(const Database& database, const ContestSpec& contest);

/// A warning about submitted bots that the contest leaves out, if there are any.
std::optional<std::string> strays_warning(const Database& database, const ContestSpec& contest);

}  // namespace congkak::arena
