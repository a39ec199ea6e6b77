#pragma once

#include <cstdint>
#include <map>
#include <string_view>

#include "arena/common/model/bot_spec.hpp"
#include "arena/processes/warden/scratch.hpp"

namespace congkak::warden {

/// What processes hold that shows neither as their own pages nor in their scratch folder: shared
/// memory, the kernel's buffers, and deleted files that are still open or mapped.
class ResourceUsage {
 public:
  ResourceUsage(const Scratch& scratch, const arena::Limits& limits)
      : scratch_(scratch), limits_(limits) {}

  void add(int process);

  std::int64_t memory_bytes() const;
  std::int64_t scratch_bytes() const;

 private:
  using BytesByInode = std::map<std::uint64_t, std::int64_t>;

  void add_descriptors(int process);
  void add_mapping(std::string_view line);

  const Scratch& scratch_;
  const arena::Limits& limits_;
  std::int64_t descriptors_ = 0;
  BytesByInode shared_memory_;
  BytesByInode open_files_;
  BytesByInode mapped_files_;
};

}  // namespace congkak::warden
