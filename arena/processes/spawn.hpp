#pragma once

#include <array>
#include <string>
#include <vector>

namespace congkak::arena {

/// Starts `executable` in a session of its own, with every signal blocked, no environment, and
/// only `descriptors` open, as 0 to 3. The caller reaps the process. Throws Failure.
int spawn(const std::string& executable, const std::vector<std::string>& arguments,
          const std::array<int, 4>& descriptors);

}  // namespace congkak::arena
