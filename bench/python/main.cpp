// The baseline of speed.py: prints the steps that the plain seed-by-seed loop makes in a second of
// CPU time.

#include <cstdint>
#include <ctime>

#include <fmt/format.h>

#include "bench/engine/plain_board.hpp"

int main() {
  // A perft also makes the steps above its leaves.
  constexpr int kDepth = 8;
  std::uint64_t steps = 0;
  for (int depth = 1; depth < kDepth; ++depth) steps += congkak::plain_perft(depth);

  const std::clock_t before = std::clock();
  steps += congkak::plain_perft(kDepth);
  const double seconds = static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
  fmt::print("{}\n", static_cast<double>(steps) / seconds);
}
