#pragma once

#include <chrono>

#include "arena/machines/messages.hpp"

namespace congkak::arena {

/// Messages to and from the other side, over two descriptors that never block.
///
/// Each is its size on a line, its bytes, and a newline. The newline is for Slurm, which passes a
/// task's output on only in whole lines.
class MessagePipe {
 public:
  MessagePipe(int read_fd, int write_fd) : read_fd_(read_fd), write_fd_(write_fd) {}

  void send(const Message& message);
  void send_text(std::string_view text) { unsent_ += text; }
  bool has_unsent() const { return !unsent_.empty(); }

  /// Writes what it can. Then it waits until something arrives, there is room to write more, one of
  /// `others` is readable, or `longest` has passed. Returns whether bytes arrived.
  bool exchange(std::chrono::milliseconds longest, const std::vector<int>& others = {});
  /// The other side has closed its output. What it sent before can still be received.
  bool has_ended() const { return has_ended_; }

  /// Both give nothing until a whole one has arrived, and throw Failure for bytes that are none.
  std::optional<Message> receive();
  std::optional<std::string> receive_line();

 private:
  void write_some();

  int read_fd_;
  int write_fd_;
  std::string unsent_;
  std::string arrived_;
  std::size_t taken_ = 0;  ///< Of `arrived_`.
  bool has_ended_ = false;
};

}  // namespace congkak::arena
