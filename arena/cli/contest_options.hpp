#pragma once

#include <optional>

#include "arena/cli/common_options.hpp"
#include "arena/common/model/contest_spec.hpp"
#include "arena/web/viewer.hpp"

namespace congkak::arena {

/// `--config`, as a contest's file, and `--db`
Parameters contest_options();

/// The contest of `--config`. Throws InputError if there is none.
ContestSpec contest_from(const Arguments& arguments);
/// The contest of `--config`, or nothing if that option is missing or names a tournament's file.
std::optional<ContestSpec> contest_if_given(const Arguments& arguments);

/// Whether `--by` is `person`, and not `team`.
bool is_by_person(const Arguments& arguments);

/// `--private`, for `serve` and `report`
Parameters private_option();
/// The organiser with `--private`, else a visitor. If that hides anything, a note says so.
Viewer viewer_from(const Arguments& arguments, const Database* database);

}  // namespace congkak::arena
