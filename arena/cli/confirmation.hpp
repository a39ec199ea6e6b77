#pragma once

#include <string>

#include "arena/common/arguments.hpp"

namespace congkak::arena {

/// Unless `--yes` is given, says what `deed` will be done for good, and has the user type `name`.
/// Throws InputError if they type anything else.
void confirm_by_name(const Arguments& arguments, const std::string& name, const std::string& deed);

}  // namespace congkak::arena
