#pragma once

#include <fcntl.h>

#include <array>

#include "arena/common/descriptor.hpp"
#include "arena/common/errors.hpp"

namespace congkak::arena {

struct DescriptorPair {
  Descriptor ours;
  Descriptor theirs;
};

/// A pipe to or from a child. Our end never blocks.
inline DescriptorPair make_pipe(bool we_write) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw Failure(with_errno("cannot make a pipe"));
  if (we_write) std::swap(ends[0], ends[1]);
  ::fcntl(ends[0], F_SETFL, O_NONBLOCK);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

}  // namespace congkak::arena
