#pragma once

#include <array>
#include <string>
#include <vector>

namespace congkak::arena {

/// Starts `executable` in a session of its own, with every signal blocked, no environment, and
/// only `descriptors` open, as 0 to 3. The caller reaps the process. Throws Failure.
int spawn(const std::string& executable, const std::vector<std::string>& arguments,
          const std::array<int, 4>& descriptors);

/// Like spawn(), but the program runs in `dir`, with the arena's environment and the default
/// signals. It gets SIGTERM when the calling thread ends, however that happens.
int spawn_tool(const std::string& executable, const std::vector<std::string>& arguments,
               const std::string& dir, const std::array<int, 3>& streams);

}  // namespace congkak::arena
