#pragma once

#include <optional>

#include "arena/check/check.hpp"
#include "arena/sandbox/sandbox.hpp"

namespace congkak::arena {

/// Runs a build command in its author's own folder, confined as `submit` would. Returns a report
/// only if the build fails. Throws InputError if it cannot be started.
std::optional<CheckReport> check_build(const Program& build, const Sandbox& sandbox);

}  // namespace congkak::arena
