#include "arena/common/errors.hpp"

#include <cerrno>
#include <system_error>

namespace congkak::arena {

std::string with_errno(const std::string& what) {
  const int number = errno;
  return what + ": " + std::generic_category().message(number);
}

}  // namespace congkak::arena
