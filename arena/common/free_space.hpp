#pragma once

#include <sys/statvfs.h>

#include <cstdint>
#include <string>

namespace congkak::arena {

/// A disk with less than this free counts as full.
inline constexpr std::int64_t kFullDiskBytes = 256 << 10;

/// What can still be written in `folder`: 0 if no more files can be made, and the largest number if
/// there is no such folder.
inline std::int64_t free_bytes(const std::string& folder) {
  struct statvfs disk{};
  if (::statvfs(folder.c_str(), &disk) != 0 || disk.f_blocks == 0) return INT64_MAX;
  if (disk.f_files > 0 && disk.f_favail == 0) return 0;
  return static_cast<std::int64_t>(disk.f_bavail * disk.f_frsize);
}

}  // namespace congkak::arena
