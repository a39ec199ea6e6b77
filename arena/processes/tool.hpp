#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "arena/common/descriptor.hpp"

namespace congkak::arena {

/// A trusted program that the arena talks to, such as ssh or srun. It has no warden, because a
/// warden kills at once, and srun needs a SIGTERM to give its job back. It gets one when the thread
/// that started it ends, even by `kill -9`.
class Tool {
 public:
  /// Throws Failure.
  Tool(const std::vector<std::string>& command, const std::string& dir);
  ~Tool() { stop({}); }
  Tool(const Tool&) = delete;
  Tool& operator=(const Tool&) = delete;

  /// The arena's non-blocking ends of the standard streams.
  int input_fd() const { return input_.get(); }
  int output_fd() const { return output_.get(); }
  int error_fd() const { return error_.get(); }

  /// Closes its input, and gives it `patience` to exit. Then it gets SIGTERM, and in the end
  /// SIGKILL. Returns how it ended, such as "exited with status 3".
  std::string stop(std::chrono::milliseconds patience);

 private:
  bool exits_within(std::chrono::milliseconds time) const;

  Descriptor input_;
  Descriptor output_;
  Descriptor error_;
  int pid_ = 0;
};

}  // namespace congkak::arena
