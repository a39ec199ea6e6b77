#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/common/model/contest_spec.hpp"
#include "arena/contest/courses/download.hpp"

namespace congkak::arena {

/// Gives each student's uploads the name of their bot, and stores whose that is. It is their team's
/// if the roster has them, else the one that they had before, else the site's name for them.
/// Returns a warning wherever the download and the roster leave it unclear whose work this is.
std::vector<std::string> name_uploads(const Database& database,
                                      const std::optional<ContestSpec>& contest,
                                      std::vector<Student>& students);

}  // namespace congkak::arena
