#pragma once

#include <optional>
#include <string>

#include "arena/common/descriptor.hpp"
#include "arena/processes/child.hpp"

namespace congkak::warden {

struct Started {
  int pid = 0;
  std::optional<arena::Ending> refusal;  ///< If the executable could not be run.
  /// Landlock's rule for /proc/PID holds only while the kernel keeps that entry cached.
  arena::Descriptor proc_entry;
  arena::Descriptor maps_requests;  ///< See own_maps.hpp.
};

/// Forks, confines and runs the program, in a session of its own. Throws if the machine fails.
Started start(const arena::Launch& launch, const std::string& scratch);

}  // namespace congkak::warden
