#include "arena/cluster/tool.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>

#include "arena/base/files.hpp"
#include "arena/process/child.hpp"

namespace congkak::arena {
namespace {

/// Adds what waits in the pipe to `text`, and stops polling one that has ended.
void drain(pollfd& pipe, std::string& text) {
  std::array<char, 4096> chunk{};
  while (pipe.fd >= 0) {
    const auto count = ::read(pipe.fd, chunk.data(), chunk.size());
    if (count == 0) pipe.fd = -1;
    if (count <= 0) return;
    text.append(chunk.data(), static_cast<std::size_t>(count));
  }
}

}  // namespace

ToolResult run_tool(const std::string& executable, const std::vector<std::string>& arguments) {
  Launch launch{.executable = executable, .arguments = {executable}, .dir = fs::current_path()};
  launch.arguments.insert(launch.arguments.end(), arguments.begin(), arguments.end());
  for (char** setting = environ; *setting != nullptr; ++setting)
    launch.environment.emplace_back(*setting);
  Child child(launch);
  child.close_input();

  ToolResult result;
  std::array<pollfd, 3> watched{{{child.output_fd(), POLLIN, 0},
                                 {child.error_fd(), POLLIN, 0},
                                 {child.ended_fd(), POLLIN, 0}}};
  do {
    ::poll(watched.data(), watched.size(), -1);
    drain(watched[0], result.output);
    drain(watched[1], result.errors);
  } while (watched[2].revents == 0);
  const Ending ending = child.stop();
  result.succeeded = ending.kind == Ending::Kind::exited && ending.code == 0;
  if (result.errors.empty()) result.errors = ending.detail;
  return result;
}

}  // namespace congkak::arena
