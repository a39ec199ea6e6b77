#include "arena/processes/run_tool.hpp"

#include <unistd.h>

#include <algorithm>

#include "arena/common/files.hpp"
#include "arena/processes/capture.hpp"

namespace congkak::arena {

ToolResult run_tool(const std::string& executable, const std::vector<std::string>& arguments,
                    std::span<const std::string_view> unwanted) {
  Launch launch{.executable = executable, .arguments = {executable}, .dir = fs::current_path()};
  launch.arguments.insert(launch.arguments.end(), arguments.begin(), arguments.end());
  for (char** setting = environ; *setting != nullptr; ++setting) {
    const auto starts = [&](std::string_view start) {
      return std::string_view(*setting).starts_with(start);
    };
    if (std::ranges::none_of(unwanted, starts)) launch.environment.emplace_back(*setting);
  }
  ToolResult result;
  const Ending ending =
      follow_to_end(launch, std::nullopt, [&](Stream stream, std::string_view text) {
        (stream == Stream::output ? result.output : result.errors) += text;
      });
  result.succeeded = ending.kind == Ending::Kind::exited && ending.code == 0;
  if (result.errors.empty()) result.errors = ending.detail;
  return result;
}

}  // namespace congkak::arena
