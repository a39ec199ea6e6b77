#pragma once

#include <string>

#include "arena/processes/launch.hpp"

namespace congkak::warden {

/// Locks in this process, and all that it will start, for good. Throws if any part fails.
void confine(const arena::Confinement& confinement, const arena::Limits& limits,
             const std::string& scratch, int warden_socket);

}  // namespace congkak::warden
