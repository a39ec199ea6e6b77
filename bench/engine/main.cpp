// Perft of opening=sequential on one thread, with every leaf's move made, against a plain
// seed-by-seed loop. Times are CPU time, the best of three.

#include <algorithm>
#include <array>
#include <cstdint>
#include <ctime>
#include <functional>
#include <utility>

#include <fmt/core.h>

#include "engine/rules/perft.hpp"

namespace congkak {
namespace {

constexpr int kDepth = 9;
constexpr std::uint64_t kLeaves = 8'753'704;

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

std::uint64_t plain_perft(const PlainBoard& board, int depth) {
  if (depth == 0) return 1;
  std::uint64_t count = 0;
  for (int cell = 8 * board.side; cell < 8 * board.side + 7; ++cell) {
    if (board.cells[cell] == 0) continue;
    PlainBoard next = board;
    next.play(cell);
    asm volatile("" : : "r"(&next) : "memory");  // a leaf's move is not optimised away
    count += plain_perft(next, depth - 1);
  }
  return count;
}

std::uint64_t perft_by_steps(const State& state, int depth) {
  if (depth == 0) return 1;
  std::uint64_t count = 0;
  for_each_step(state, [&](Step step) {
    State next = state;
    next.play(step);
    count += perft_by_steps(next, depth - 1);
  });
  return count;
}

struct Contender {
  const char* name;
  std::function<std::uint64_t()> count;
  double seconds = 1e9;
};

int compare_engines() {
  const State start(Rules{.opening = Opening::sequential});
  std::array<Contender, 3> contenders{{
      {"plain seed-by-seed loop", [] { return plain_perft({}, kDepth); }},
      {"State::play, a vector add a handful", [&] { return perft_by_steps(start, kDepth); }},
      {"perft, many turns at once", [&] { return perft(start, kDepth); }},
  }};
  for (int run = 0; run < 3; ++run) {
    for (Contender& contender : contenders) {
      const std::clock_t before = std::clock();
      if (const std::uint64_t leaves = contender.count(); leaves != kLeaves) {
        fmt::print(stderr, "{} counts {} leaves, not {}\n", contender.name, leaves, kLeaves);
        return 1;
      }
      const double seconds = static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
      contender.seconds = std::min(contender.seconds, seconds);
    }
  }
  fmt::print("Perft {} of opening=sequential (target for perft: 5 times the plain loop)\n", kDepth);
  for (const Contender& contender : contenders) {
    fmt::print("  {:<38}{:6.1f} million leaves a second {:5.2f} times\n", contender.name,
               kLeaves / contender.seconds / 1e6, contenders[0].seconds / contender.seconds);
  }
  return 0;
}

}  // namespace
}  // namespace congkak

int main() { return congkak::compare_engines(); }
