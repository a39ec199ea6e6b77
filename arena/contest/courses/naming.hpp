#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/common/model/contest_spec.hpp"
#include "arena/contest/courses/download.hpp"

namespace congkak::arena {

/// Gives each student's uploads the name of their bot, and stores whose that is. It is their team's
/// if the roster has them, else the one that they had before, else the site's name for them.
/// Returns a warning for each student whom the roster lacks.
std::vector<std::string> name_uploads(const Database& database, const std::optional<Roster>& roster,
                                      std::vector<Student>& students);

}  // namespace congkak::arena
