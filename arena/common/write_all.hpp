#pragma once

#include <unistd.h>

#include <cerrno>
#include <string>
#include <string_view>

#include "arena/common/errors.hpp"

namespace congkak::arena {

/// Writes all of `bytes` to `fd`, or throws Failure. `path` is only for the message.
inline void write_all(int fd, std::string_view bytes, const std::string& path) {
  while (!bytes.empty()) {
    const auto written = ::write(fd, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) throw Failure(with_errno("cannot write " + path));
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

}  // namespace congkak::arena
