#pragma once

#include <string>

#include "arena/processes/launch.hpp"

namespace congkak::warden {

/// Leaves this process only the files of `confinement`, its scratch folder and its own part of
/// /proc. From ABI 6 on, its signals also stay among its own processes.
void restrict_files(const arena::Confinement& confinement, const std::string& scratch);

}  // namespace congkak::warden
