#include "engine/rules/perft.hpp"

namespace congkak {

std::uint64_t perft(const State& state, int depth) {
  if (depth == 0) return 1;
  std::uint64_t count = 0;
  for_each_step(state, [&](Step step) {
    State next = state;
    next.play(step);
    count += perft(next, depth - 1);
  });
  return count;
}

}  // namespace congkak
