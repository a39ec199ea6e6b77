#pragma once

#include <string>

#include "arena/reports/output/value.hpp"
#include "engine/rules/state.hpp"

namespace congkak::arena {

/// The board in ASCII with south at the bottom, and a last line that says who is to choose.
std::string draw_board(const State& state);

/// The JSON of `congkak board`.
Value::Object board_fields(const State& state);

}  // namespace congkak::arena
