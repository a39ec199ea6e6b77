#pragma once

#include <string>

#include "arena/common/model/contest_spec.hpp"

namespace congkak::arena {

/// A CSV file as a spreadsheet or a course site saves it. Throws InputError, as `file:line: cause`.
Roster load_roster(const std::string& path);

}  // namespace congkak::arena
