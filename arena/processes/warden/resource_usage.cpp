#include "arena/processes/warden/resource_usage.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cinttypes>
#include <climits>
#include <cstdio>

#include "arena/processes/leftovers.hpp"
#include "arena/processes/tree.hpp"

namespace congkak::warden {
namespace {

/// Each descriptor beyond kFreeDescriptors, which ordinary bots stay within, counts as the memory
/// of a full socket buffer.
constexpr std::int64_t kBytesPerDescriptor = 256 << 10;
constexpr std::int64_t kFreeDescriptors = 64;

// One mapped page keeps a whole file or piece of shared memory alive, and /proc does not say how
// large that is. So each counts for at least a share of the limit.
constexpr std::int64_t kMostSharedPieces = 64;
constexpr std::int64_t kMostMappedDeletedFiles = 4;

constexpr std::string_view kDeleted = " (deleted)";

}  // namespace

void ResourceUsage::add(int process) {
  add_descriptors(process);
  const std::string maps = arena::proc_text(process, "maps");
  for (std::string_view rest = maps; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    if (line.ends_with(kDeleted) || line.find(" [anon_shmem:") != std::string_view::npos) {
      add_mapping(line);
    }
  }
}

void ResourceUsage::add_descriptors(int process) {
  const std::string folder = arena::proc_path(process, "fd/");
  for (const int fd : arena::numbered_entries(folder)) {
    ++descriptors_;
    const std::string link = folder + std::to_string(fd);
    struct stat status{};
    if (::stat(link.c_str(), &status) != 0 || !S_ISREG(status.st_mode) || status.st_nlink > 0) {
      continue;
    }
    std::array<char, PATH_MAX> target{};
    const bool too_long = ::readlink(link.c_str(), target.data(), target.size() - 1) < 0;
    if (too_long || scratch_.holds(target.data())) {
      open_files_[status.st_ino] = arena::scratch_charge(status.st_blocks);
    }
  }
}

void ResourceUsage::add_mapping(std::string_view line) {
  std::uint64_t from = 0;
  std::uint64_t to = 0;
  std::uint64_t offset = 0;
  std::uint64_t inode = 0;
  int name_at = 0;
  if (std::sscanf(std::string(line).c_str(),
                  "%" SCNx64 "-%" SCNx64 " %*s %" SCNx64 " %*s %" SCNu64 " %n", &from, &to, &offset,
                  &inode, &name_at) != 4) {
    return;
  }
  const std::string_view name = line.substr(static_cast<std::size_t>(name_at));
  const bool is_memory = name.starts_with("/dev/zero ") || name.starts_with("[anon_shmem:") ||
                         name.starts_with("/anon_hugepage ");
  if (!is_memory && !scratch_.holds(name)) return;
  constexpr std::uint64_t kBeyondAnyLimit = std::uint64_t{1} << 44;
  const std::uint64_t extent =
      std::min(offset, kBeyondAnyLimit) + std::min(to - from, kBeyondAnyLimit);
  std::int64_t& bytes = (is_memory ? shared_memory_ : mapped_files_)[inode];
  bytes = std::max(bytes, static_cast<std::int64_t>(extent));
}

std::int64_t ResourceUsage::memory_bytes() const {
  std::int64_t total =
      std::max<std::int64_t>(descriptors_ - kFreeDescriptors, 0) * kBytesPerDescriptor;
  for (const auto& [inode, bytes] : shared_memory_) {
    total += std::max(bytes, (limits_.memory_mb << 20) / kMostSharedPieces);
  }
  return total;
}

std::int64_t ResourceUsage::scratch_bytes() const {
  std::int64_t total = 0;
  for (const auto& [inode, bytes] : open_files_) total += bytes;
  for (const auto& [inode, bytes] : mapped_files_) {
    if (open_files_.contains(inode)) continue;
    total += std::max(bytes, (limits_.scratch_mb << 20) / kMostMappedDeletedFiles);
  }
  return total;
}

}  // namespace congkak::warden
