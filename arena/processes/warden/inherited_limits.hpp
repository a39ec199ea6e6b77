#pragma once

#include <string>

#include "arena/common/model/bot_spec.hpp"

namespace congkak::warden {

/// Replaces the resource limits that came from the user's shell, so that a bot starts with the same
/// ones everywhere. If a hard limit is too low and cannot be raised, returns which, in words.
std::string reset_inherited_limits(const arena::Limits& limits);

}  // namespace congkak::warden
