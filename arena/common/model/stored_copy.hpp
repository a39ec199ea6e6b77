#pragma once

#include <map>
#include <string>

namespace congkak::arena {

/// For each file of a folder, by its path there, a digest of what it is.
using Manifest = std::map<std::string, std::string>;

/// What was noted of the arena's copy of a submission when it was accepted.
struct StoredCopy {
  Manifest files;
  std::string runtime;  ///< The runtime_of() with which it passed its check.
};

}  // namespace congkak::arena
