#pragma once

#include <optional>

#include "arena/games/check/check.hpp"
#include "arena/processes/sandbox/sandbox.hpp"

namespace congkak::arena {

/// Runs a build command in its author's own folder, confined as `submit` would. Returns a report
/// only if the build fails. Throws InputError if it cannot be started.
std::optional<CheckReport> check_build(const Program& build, const Sandbox& sandbox,
                                       const std::stop_token& stop);

}  // namespace congkak::arena
