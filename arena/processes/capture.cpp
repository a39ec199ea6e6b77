#include "arena/processes/capture.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>

#include "arena/processes/overtime.hpp"

namespace congkak::arena {

Ending follow_to_end(const Launch& launch, std::optional<std::chrono::seconds> most_time,
                     const std::function<void(Stream, std::string_view)>& on_printed,
                     const OnWait& on_wait) {
  Child child(launch);
  child.close_input();
  std::array<pollfd, 3> watched{{{.fd = child.output_fd(), .events = POLLIN},
                                 {.fd = child.error_fd(), .events = POLLIN},
                                 {.fd = child.ended_fd(), .events = POLLIN}}};
  const auto read_from = [&](Stream stream) {
    int& fd = watched[static_cast<std::size_t>(stream)].fd;
    std::array<char, 65536> chunk;
    const auto count = fd < 0 ? 0 : ::read(fd, chunk.data(), chunk.size());
    if (count == 0) fd = -1;
    if (count > 0) on_printed(stream, {chunk.data(), static_cast<std::size_t>(count)});
    return count > 0;
  };
  constexpr std::array kStreams{Stream::output, Stream::errors};
  Overtime overtime(child);
  auto began = std::chrono::steady_clock::now();
  std::optional deadline = most_time ? began + *most_time : Overtime::Time::max();
  while (watched[2].revents == 0) {
    if (most_time && std::chrono::steady_clock::now() >= deadline)
      deadline = overtime.extend(began, *most_time);
    if (!deadline) break;
    const auto called = std::chrono::steady_clock::now();
    if (on_wait) on_wait(child);
    const auto paused = std::chrono::steady_clock::now() - called;
    began += paused;
    if (most_time) *deadline += paused;
    if (::poll(watched.data(), watched.size(), 100) <= 0) continue;
    for (const Stream stream : kStreams) read_from(stream);
  }
  Ending ending = child.stop();
  for (const Stream stream : kStreams) {
    while (read_from(stream)) continue;
  }
  return ending;
}

Captured run_to_end(const Launch& launch, std::chrono::seconds most_time, const OnWait& on_wait) {
  constexpr std::size_t kKeptOfEachEnd = 128 << 10;
  constexpr std::string_view kGap = "\n[...]\n";
  std::string output;
  const auto keep = [&](Stream /*stream*/, std::string_view text) {
    output += text;
    if (output.size() > 2 * kKeptOfEachEnd + kGap.size()) {
      output.replace(kKeptOfEachEnd, output.size() - 2 * kKeptOfEachEnd, kGap);
    }
  };
  Ending ending = follow_to_end(launch, most_time, keep, on_wait);
  return {std::move(ending), std::move(output)};
}

}  // namespace congkak::arena
