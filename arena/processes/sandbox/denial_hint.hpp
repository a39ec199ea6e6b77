#pragma once

#include <string>
#include <string_view>

#include "arena/processes/launch.hpp"

namespace congkak::arena {

/// If a confined bot's output shows that it ran into the sandbox or lacks a module, what its author
/// can do about that, in a sentence or two. Otherwise empty.
std::string denial_hint(std::string_view bot_output, const Launch& launch);

}  // namespace congkak::arena
