#pragma once

#include <optional>
#include <string>

#include "arena/common/descriptor.hpp"
#include "arena/processes/child.hpp"
#include "arena/processes/warden/landlock.hpp"

namespace congkak::warden {

struct Started {
  int pid = 0;
  std::optional<arena::Ending> refusal;  ///< If the executable could not be run.
  std::optional<FileRules> rules;

  arena::Descriptor maps_requests;  ///< See own_maps.hpp.
};

/// Forks, confines and runs the program, in a session of its own. Throws if the machine fails.
Started start(const arena::Launch& launch, const std::string& scratch);

}  // namespace congkak::warden
