#pragma once

#include <string>
#include <vector>

namespace congkak::arena {

struct ToolResult {
  bool succeeded = false;
  std::string output;
  std::string errors;
};

/// Runs a trusted program to its end, with the arena's environment and out of Ctrl-C's reach.
ToolResult run_tool(const std::string& executable, const std::vector<std::string>& arguments);

}  // namespace congkak::arena
