#pragma once

#include <string>
#include <vector>

#include "arena/common/model/bot_spec.hpp"

namespace congkak::arena {

/// A confined program's environment is made afresh; any other starts from the arena's. The
/// program's own `env` has the last word.
std::vector<std::string> environment_for(const Program& program, const Limits& limits,
                                         bool confined);

}  // namespace congkak::arena
