#include "bench/engine/plain_board.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace congkak {
namespace {

/// Seven holes and a home for each side, as anyone would first write it.
struct PlainBoard {
  static constexpr int kHoles = 7;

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

/// The same for Kalah: six holes, no relays, and an end as soon as a row is empty.
struct PlainKalah {
  static constexpr int kHoles = 6;

  std::array<std::uint8_t, 14> cells{4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0};
  int side = 0;

  bool has_seeds(int of) const {
    return std::any_of(&cells[7 * of], &cells[7 * of + 6], [](int seeds) { return seeds > 0; });
  }

  [[gnu::noinline]] void play(int cell) {
    const int home = 7 * side + 6;
    for (int hand = std::exchange(cells[cell], 0); hand > 0; --hand) {
      cell = (cell + 1) % 14;
      if (cell == 19 - home) cell = (cell + 1) % 14;
      ++cells[cell];
    }
    if (cell != home && cell / 7 == side && cells[cell] == 1 && cells[12 - cell] > 0) {
      cells[home] += static_cast<std::uint8_t>(std::exchange(cells[12 - cell], 0) + 1);
      cells[cell] = 0;
    }
    if (cell != home) side ^= 1;
    if (has_seeds(0) && has_seeds(1)) return;
    for (int hole = 0; hole < kHoles; ++hole) {
      cells[6] += std::exchange(cells[hole], 0);
      cells[13] += std::exchange(cells[7 + hole], 0);
    }
  }
};

template <typename Board>
std::uint64_t count_leaves(const Board& board, int depth) {
  if (depth == 0) return 1;
  std::uint64_t count = 0;
  const int first = (Board::kHoles + 1) * board.side;
  for (int cell = first; cell < first + Board::kHoles; ++cell) {
    if (board.cells[cell] == 0) continue;
    Board next = board;
    next.play(cell);
    asm volatile("" : : "r"(&next) : "memory");  // a leaf's move is not optimised away
    count += count_leaves(next, depth - 1);
  }
  return count;
}

}  // namespace

std::uint64_t plain_perft(int depth) { return count_leaves(PlainBoard{}, depth); }

std::uint64_t plain_kalah_perft(int depth) { return count_leaves(PlainKalah{}, depth); }

}  // namespace congkak
