#pragma once

#include <string>

#include "arena/common/model/contest_spec.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

/// Shows a finished stage on the contest's site, or hides it again. `stage` is like `final` or
/// `ai-cup/final`. Returns the name of its tournament. Throws InputError.
std::string publish_stage(const Database& database, const ContestSpec& contest,
                          const std::string& stage, bool published);

}  // namespace congkak::arena
