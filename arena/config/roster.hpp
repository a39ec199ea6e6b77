#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "arena/common/model/roster.hpp"

namespace congkak::arena {

/// Reads CSV files, and joins their rows by their ids. Throws InputError, as `file:line: cause`.
Roster load_roster(const std::vector<std::string>& paths);

/// What all spellings of an id share. A spreadsheet may save `004413` as `4413`.
std::string comparable_id(std::string_view id);

/// Whether `spelling` is this name, whatever the case, accents and spaces, and whether the family
/// name comes first or last.
bool is_spelling_of(std::string_view spelling, std::string_view name);

}  // namespace congkak::arena
