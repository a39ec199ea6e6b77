#include "engine/search/balanced.hpp"

#include <cmath>
#include <utility>

#include "engine/search/solver.hpp"

namespace congkak::search {

BalancedOpenings::BalancedOpenings(const Rules& rules, int steps, std::uint64_t seed)
    : rules_(rules), steps_(steps), random_(seed) {}

std::vector<Step> BalancedOpenings::at(std::uint64_t index) {
  index %= kMost;
  while (found_.size() <= index && !exhausted_) exhausted_ = !find_another();
  return found_[index % found_.size()];
}

bool BalancedOpenings::find_another() {
  constexpr int kTries = 2000;
  Knowledge knowledge(std::size_t{1} << 20U);
  std::vector<Step> closest;
  std::uint64_t closest_nodes = 0;
  for (int attempt = 0; attempt < kTries; ++attempt) {
    State state(rules_);
    std::vector<Step> line;
    while (std::ssize(line) < steps_) {
      const Step step = random_.step(state);
      if (after(state, step).over()) break;
      state.play(step);
      line.push_back(step);
    }
    // A game plays its opening from both seats, so the mirror is the same opening.
    if (tried_.contains(state) || tried_.contains(mirrored(state))) continue;

    knowledge.clear();
    Budget budget(Limits{kNodes});
    const Bounds value =
        Solver(knowledge, Goal::win, budget).value(as_last_round(state), Seat::south);
    const bool won = value.exact() && std::abs(value.lower) == 1;
    if (std::ssize(line) == steps_) tried_.insert(state);
    if (!won && std::ssize(line) == steps_) {
      found_.push_back(std::move(line));
      return true;
    }
    if (std::pair(line.size(), budget.nodes()) > std::pair(closest.size(), closest_nodes)) {
      closest = std::move(line);
      closest_nodes = budget.nodes();
    }
  }
  if (found_.empty()) found_.push_back(closest);
  return false;
}

}  // namespace congkak::search
