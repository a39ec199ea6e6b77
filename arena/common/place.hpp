#pragma once

#include <string>

#include "arena/common/errors.hpp"

namespace congkak::arena {

/// Calls `read`, and puts `place` before the message of its InputError.
template <typename Read>
auto at_place(const std::string& place, Read read) {
  try {
    return read();
  } catch (InputError& error) {
    error.add_place(place);
    throw;
  }
}

}  // namespace congkak::arena
