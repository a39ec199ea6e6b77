#pragma once

#include <stop_token>

#include "arena/common/errors.hpp"

namespace congkak::arena {

inline void throw_if_stopped(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Interrupted();
}

}  // namespace congkak::arena
