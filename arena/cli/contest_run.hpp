#pragma once

#include "arena/common/arguments.hpp"

namespace congkak::arena {

/// `congkak run` for a contest's file. Returns the exit status.
int run_contest(const Arguments& arguments);

}  // namespace congkak::arena
