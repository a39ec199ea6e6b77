#pragma once

#include <cstdint>

namespace congkak {

/// Perft of opening=sequential by a seed-by-seed loop, with every leaf's move made.
std::uint64_t plain_perft(int depth);

}  // namespace congkak
