#pragma once

#include <optional>

#include "arena/processes/launch.hpp"
#include "arena/processes/warden/landlock.hpp"

namespace congkak::warden {

/// Locks in this process, and all that it will start, for good. Throws if any part fails.
void confine(const arena::Confinement& confinement, const arena::Limits& limits,
             std::optional<FileRules>& rules, int warden_socket);

}  // namespace congkak::warden
