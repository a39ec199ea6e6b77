#pragma once

#include <cstdint>
#include <string>

#include "arena/common/model/contest_spec.hpp"
#include "arena/web/viewer.hpp"

/// What a team takes home, to work on its bot with the command line.
namespace congkak::arena {

/// A database file with the team's newest games that are older than game `before`. It has of each
/// game what the site's replay shows to this team, and the team's own seed.
std::string games_file_for(const Viewer& team, const std::string& database_path,
                           std::int64_t before);

/// The ladder's conditions of play, for `match --settings`.
std::string settings_file_for(const Database& database, const Stage& ladder);

}  // namespace congkak::arena
