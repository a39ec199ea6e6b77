#pragma once

#include <set>
#include <string>

#include "arena/reports/output/sheet.hpp"

/// Cuts the command line's sheets down to what a page shows.
namespace congkak::arena {

/// Only these columns, so that one that is added later is not published by accident.
Sheet only_columns(const Sheet& sheet, const std::vector<std::string>& keys);

/// Only the rows that have one of these texts in the column `key`.
Sheet only_rows(const Sheet& sheet, const std::string& key, const std::set<std::string>& texts);

Value::List objects_of(const Sheet& sheet);

}  // namespace congkak::arena
