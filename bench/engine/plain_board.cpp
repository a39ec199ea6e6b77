#include "bench/engine/plain_board.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace congkak {
namespace {

/// Seven holes and a home for each side, as anyone would first write it.
struct PlainBoard {
  std::array<std::uint8_t, 16> cells{7, 7, 7, 7, 7, 7, 7, 0, 7, 7, 7, 7, 7, 7, 7, 0};
  int side = 0;

  bool has_seeds(int of) const {
    return std::any_of(&cells[8 * of], &cells[8 * of + 7], [](int seeds) { return seeds > 0; });
  }

  [[gnu::noinline]] void play(int cell) {
    const int home = 8 * side + 7;
    do {
      for (int hand = std::exchange(cells[cell], 0); hand > 0; --hand) {
        cell = (cell + 1) % 16;
        if (cell == (home ^ 8)) cell = (cell + 1) % 16;
        ++cells[cell];
      }
    } while (cell != home && cells[cell] > 1);
    if (cell != home && cell / 8 == side && cells[14 - cell] > 0) {
      cells[home] += static_cast<std::uint8_t>(std::exchange(cells[14 - cell], 0) + 1);
      cells[cell] = 0;
    }
    if (cell != home) side ^= 1;
    if (!has_seeds(side)) side ^= 1;
  }
};

std::uint64_t count_leaves(const PlainBoard& board, int depth) {
  if (depth == 0) return 1;
  std::uint64_t count = 0;
  for (int cell = 8 * board.side; cell < 8 * board.side + 7; ++cell) {
    if (board.cells[cell] == 0) continue;
    PlainBoard next = board;
    next.play(cell);
    asm volatile("" : : "r"(&next) : "memory");  // a leaf's move is not optimised away
    count += count_leaves(next, depth - 1);
  }
  return count;
}

}  // namespace

std::uint64_t plain_perft(int depth) { return count_leaves({}, depth); }

}  // namespace congkak
