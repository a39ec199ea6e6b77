#pragma once

#include <cstdint>

namespace congkak {

/// Perft of opening=sequential by a seed-by-seed loop, with every leaf's move made.
std::uint64_t plain_perft(int depth);
/// The same for the preset `kalah`.
std::uint64_t plain_kalah_perft(int depth);

}  // namespace congkak
