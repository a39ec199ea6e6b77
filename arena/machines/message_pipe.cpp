#include "arena/machines/message_pipe.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <utility>

#include "arena/common/errors.hpp"
#include "arena/common/unicode.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

constexpr std::size_t kLargestMessage = std::size_t{64} << 20;
constexpr std::size_t kLongestGreetingLine = std::size_t{1} << 20;

}  // namespace

void MessagePipe::send(const Message& message) {
  const std::string bytes = encode(message);
  unsent_.append(std::to_string(bytes.size())).append("\n").append(bytes).append("\n");
}

void MessagePipe::write_some() {
  if (unsent_.empty()) return;
  const auto written = ::write(write_fd_, unsent_.data(), unsent_.size());
  if (written > 0) unsent_.erase(0, static_cast<std::size_t>(written));
  // Nobody reads any more. That shows as the end of the other side's output, or as its silence.
  if (written < 0 && errno != EAGAIN && errno != EINTR) unsent_.clear();
}

bool MessagePipe::exchange(std::chrono::milliseconds longest, const std::vector<int>& others) {
  write_some();
  std::vector<pollfd> watched{{.fd = read_fd_, .events = POLLIN},
                              {.fd = has_unsent() ? write_fd_ : -1, .events = POLLOUT}};
  for (const int fd : others) watched.push_back({.fd = fd, .events = POLLIN});
  if (::poll(watched.data(), watched.size(), static_cast<int>(longest.count())) <= 0) return false;
  write_some();
  if (watched[0].revents == 0) return false;
  std::array<char, 65536> chunk;
  const auto count = ::read(read_fd_, chunk.data(), chunk.size());
  has_ended_ = count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR);
  if (count <= 0) return false;
  arrived_.erase(0, std::exchange(taken_, 0));
  arrived_.append(chunk.data(), static_cast<std::size_t>(count));
  return true;
}

std::optional<std::string> MessagePipe::receive_line() {
  const auto end = arrived_.find('\n', taken_);
  if (end == std::string::npos) {
    if (arrived_.size() - taken_ > kLongestGreetingLine)
      throw Failure("it prints a line without end");
    return std::nullopt;
  }
  const std::size_t start = std::exchange(taken_, end + 1);
  return arrived_.substr(start, end - start);
}

std::optional<Message> MessagePipe::receive() {
  const std::size_t start = taken_;
  const auto line = receive_line();
  if (!line) return std::nullopt;
  const auto size = parse_number<std::uint64_t>(*line);
  if (!size || *size > kLargestMessage)
    throw Failure(printable(in_quotes(line->substr(0, 200))) +
                  " came on the link, and is no message");
  if (arrived_.size() - taken_ <= *size) {
    taken_ = start;
    return std::nullopt;
  }
  return decode(
      std::string_view(arrived_).substr(std::exchange(taken_, taken_ + *size + 1), *size));
}

}  // namespace congkak::arena
