#pragma once

#include <string>

#include "arena/common/model/contest_spec.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {

/// What an organiser does alike on the site and from the command line. All of these throw
/// InputError.

/// Within the caller's transaction. Gives the name as it will be stored, unless it could be taken
/// for a reference's, another team's or a bot's.
std::string require_new_team_name(const Database& database, const ContestSpec& contest,
                                  const std::string& name);

/// The stage called `final` or `ai-cup/final`.
const Stage& require_stage(const ContestSpec& contest, const std::string& name);

/// Only a finished stage can be published.
void publish_stage(const Database& database, const ContestSpec& contest, const std::string& name,
                   bool published);

}  // namespace congkak::arena
