#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/common/model/contest_spec.hpp"
#include "arena/contest/intake/intake.hpp"
#include "arena/store/submissions.hpp"

namespace congkak::arena {

struct Team {
  std::string name;
  std::optional<Moment> deadline;
  bool is_extended = false;
  bool is_retired = false;
  std::optional<int> chosen_version;
  std::vector<SubmissionAttempt> attempts;  ///< Oldest first.

  bool is_late(const SubmissionAttempt& attempt) const;
  /// Its latest accepted attempt that was on time, or null.
  const SubmissionAttempt* current_attempt() const;
  /// The same, unless the team has chosen another version.
  const SubmissionAttempt* final_attempt() const;
};

/// Those of the roster, in its order. Without one, whoever has submitted or joined, by name.
std::vector<Team> load_teams(const Database& database, const ContestSpec& contest);

/// One bot's uploads and deadline, whether or not it is on the roster.
Team team_called(const Database& database, const ContestSpec& contest, const std::string& name);

/// What the contest asks of an entry.
IntakeOptions intake_options_for(const ContestSpec& contest);

/// Throws InputError, which says what there is instead.
Team require_team(const Database& database, const ContestSpec& contest, const std::string& name);

/// With nothing, the latest counts again. Throws InputError unless the version was accepted on
/// time.
void choose_final_version(const Database& database, const ContestSpec& contest, Team team,
                          std::optional<int> version);

/// A warning about the submitted bots that are no team's, if there are any.
std::optional<std::string> strays_warning(const Database& database, const ContestSpec& contest);

/// The deadline's zone, in minutes east of UTC.
std::optional<int> contest_zone(const ContestSpec& contest);
/// In that zone, or else in UTC.
Moment in_contest_zone(const ContestSpec& contest, std::int64_t unix_time);

}  // namespace congkak::arena
