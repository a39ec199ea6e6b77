#pragma once

#include <string>

#include "arena/common/model/contest_spec.hpp"

namespace congkak::arena {

/// A contest's YAML file (docs/contests.md). All of these throw InputError, as `file:line: cause`.

/// Whether the file has any key that only a contest has.
bool is_contest_file(const std::string& path);
/// Whether it is neither a tournament's file nor a tune's, which list their bots.
bool may_be_contest_file(const std::string& path);
/// With its roster. A file without `bots` will do.
ContestSpec load_contest(const std::string& path);

}  // namespace congkak::arena
