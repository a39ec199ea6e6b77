#pragma once

#include <string>

#include "arena/common/errors.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

/// Calls `read`, and puts `place` before the message of its ParseError or InputError.
template <typename Read>
auto at_place(const std::string& place, Read read) {
  try {
    return read();
  } catch (const ParseError& error) {
    throw InputError(place + ": " + error.what());
  } catch (InputError& error) {
    error.add_place(place);
    throw;
  }
}

}  // namespace congkak::arena
