#pragma once

#include <string>

#include "arena/common/model/contest_spec.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

struct Redone {
  std::string done;  ///< A sentence that says where the old games are.
  std::string note;  ///< Which published stages are hidden again; empty if none is.
};

/// Sets the games of a stage or of the ladder aside, so that it is played under the present
/// settings. `stage` is like `final` or `ai-cup/final`. Throws InputError.
Redone redo_stage(const Database& database, const ContestSpec& contest, const std::string& stage);

}  // namespace congkak::arena
