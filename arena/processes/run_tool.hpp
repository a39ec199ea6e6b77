#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace congkak::arena {

struct ToolResult {
  bool succeeded = false;
  std::string output;
  std::string errors;
};

/// Runs a trusted program to its end, out of Ctrl-C's reach. It gets the arena's environment,
/// without the settings that start with one of `unwanted`.
ToolResult run_tool(const std::string& executable, const std::vector<std::string>& arguments,
                    std::span<const std::string_view> unwanted);

}  // namespace congkak::arena
