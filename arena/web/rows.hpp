#pragma once

#include <set>
#include <string>

#include "arena/common/arguments.hpp"
#include "arena/reports/output/sheet.hpp"
#include "arena/store/slice.hpp"

/// Cuts the command line's sheets down to what a page shows.
namespace congkak::arena {

/// Only the rows that have one of these texts in the column `key`.
Sheet only_rows(const Sheet& sheet, const std::string& key, const std::set<std::string>& texts);

/// Only the rows of the slice, whose search is in the column `key`.
Sheet only_rows(const Sheet& sheet, const std::string& key, const Slice& slice);
/// What a query's `offset`, `limit` and `search` ask for.
Slice slice_in(const Arguments& query);
bool matches(const Slice& slice, const std::string& name);

Value::List objects_of(const Sheet& sheet);

}  // namespace congkak::arena
