#pragma once

#include <cstdint>
#include <string>

#include "arena/common/errors.hpp"

namespace congkak::arena {

/// An action that is well formed, but that the contest's rules or limits do not allow.
class Denied : public InputError {
 public:
  enum class Cause : std::uint8_t { closed, unknown, too_large, too_often };

  Denied(Cause why, const std::string& message, std::int64_t wait = 0)
      : InputError(message), cause(why), wait_seconds(wait) {}

  Cause cause;
  std::int64_t wait_seconds;  ///< For `too_often`: until it may be tried again.
};

}  // namespace congkak::arena
