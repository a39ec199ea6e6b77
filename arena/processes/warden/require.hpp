#pragma once

#include <cerrno>
#include <string>
#include <system_error>

namespace congkak::warden {

/// Throws, with the cause that `errno` names, if a system call has failed.
inline void require(bool succeeded, const std::string& what) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), what);
}

}  // namespace congkak::warden
