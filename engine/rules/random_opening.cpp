#include "engine/rules/random_opening.hpp"

#include "engine/rules/random.hpp"

namespace congkak {

std::vector<Step> random_opening(const Rules& rules, int steps, std::uint64_t seed) {
  constexpr int kTries = 32;
  Random random(seed);
  std::vector<Step> longest;
  for (int attempt = 0; attempt < kTries && std::ssize(longest) < steps; ++attempt) {
    State state(rules);
    std::vector<Step> line;
    while (std::ssize(line) < steps) {
      const Step step = random.step(state);
      state.play(step);
      if (state.over()) break;
      line.push_back(step);
    }
    if (line.size() > longest.size()) longest = std::move(line);
  }
  return longest;
}

}  // namespace congkak
