#pragma once

#include <string>
#include <vector>

#include "arena/processes/sandbox/kernel.hpp"

namespace congkak::arena {

struct FilterOptions {
  Kernel kernel;
  bool freeze = false;    ///< The program must neither wake itself nor leave its cores.
  bool building = false;  ///< Changes of modes and times, which builds expect, seem to succeed.
};

/// Compiled seccomp programs. A system call must pass them all.
std::vector<std::string> system_call_filters(const FilterOptions& options);

/// Passes to a listener the opens that may be glibc's of /proc/self/maps.
std::string maps_filter();

}  // namespace congkak::arena
