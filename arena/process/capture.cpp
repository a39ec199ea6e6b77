#include "arena/process/capture.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>

namespace congkak::arena {
namespace {

constexpr std::size_t kKeptOfEachEnd = 4096;

/// Gives what `read` does.
ssize_t append_output(int fd, std::string& output) {
  constexpr std::string_view kGap = "\n[...]\n";
  std::array<char, 65536> chunk{};
  const auto count = ::read(fd, chunk.data(), chunk.size());
  if (count > 0) output.append(chunk.data(), static_cast<std::size_t>(count));
  if (output.size() > 2 * kKeptOfEachEnd + kGap.size()) {
    output.replace(kKeptOfEachEnd, output.size() - 2 * kKeptOfEachEnd, kGap);
  }
  return count;
}

}  // namespace

Captured run_to_end(const Launch& launch, std::chrono::seconds most_time,
                    const std::function<void()>& on_wait) {
  const auto deadline = std::chrono::steady_clock::now() + most_time;
  Child child(launch);
  child.close_input();
  Captured captured;
  std::array<pollfd, 3> watched{{{.fd = child.output_fd(), .events = POLLIN},
                                 {.fd = child.error_fd(), .events = POLLIN},
                                 {.fd = child.ended_fd(), .events = POLLIN}}};
  while (watched[2].revents == 0 && std::chrono::steady_clock::now() < deadline) {
    if (on_wait) on_wait();
    if (::poll(watched.data(), watched.size(), 100) <= 0) continue;
    for (pollfd* stream : {&watched[0], &watched[1]}) {
      if (stream->revents != 0 && append_output(stream->fd, captured.output) == 0) stream->fd = -1;
    }
  }
  captured.ending = child.stop();
  for (const int fd : {child.output_fd(), child.error_fd()}) {
    while (append_output(fd, captured.output) > 0) continue;
  }
  return captured;
}

}  // namespace congkak::arena
