#pragma once

#include <map>
#include <string>

namespace congkak::arena {

/// For each file of a folder, by its path there, a digest of what it is.
using Manifest = std::map<std::string, std::string>;

/// What is known of the arena's copy of a submission. Both are empty for one that an older release
/// accepted, until it is submitted again.
struct StoredCopy {
  Manifest files;
  std::string runtime;  ///< The runtime_of() with which it passed its check.
};

}  // namespace congkak::arena
