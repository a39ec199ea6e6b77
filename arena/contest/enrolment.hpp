#pragma once

#include <string>
#include <vector>

#include "arena/contest/intake/intake.hpp"
#include "arena/contest/teams.hpp"

namespace congkak::arena {

/// Storing the teams that a contest's file, its roster and its entries name. Each function needs
/// the caller's transaction.

/// Stores the team if it is new. One that is named after a person gets an alias.
StoredTeam enrol_team(const Database& database, const ContestSpec& contest,
                      const std::string& name);

/// Enrols every team of load_teams(), and stores the roster's people. Throws InputError if they are
/// too many.
void enrol_teams(const Database& database, const ContestSpec& contest);

/// Unlike require_team(), this also finds a team that has left the roster, or has been erased.
StoredTeam require_enrolled_team(const Database& database, const ContestSpec& contest,
                                 const std::string& name);

/// load_teams(), after enrolling those whose bots were submitted without the contest's file. This
/// one makes its own transaction.
std::vector<Team> enrolled_teams(const Database& database, const ContestSpec& contest);

/// What the contest asks of an entry, and whose entry it is. `contest` must outlive the result.
IntakeOptions intake_options_for(const ContestSpec& contest);

}  // namespace congkak::arena
