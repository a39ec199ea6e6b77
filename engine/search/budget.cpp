#include "engine/search/budget.hpp"

#include <algorithm>

namespace congkak::search {

Budget::Ration::Ration(Budget& budget, std::uint64_t nodes)
    : budget_(budget), outer_(budget.limits_) {
  budget.limits_.nodes = budget.nodes_ + std::min(nodes, outer_.nodes - budget.nodes_);
  budget.next_check_ = std::min(budget.next_check_, budget.limits_.nodes);
}

Budget::Ration::Ration(Budget& budget, double share)
    : Ration(budget, static_cast<std::uint64_t>(
                         share * static_cast<double>(budget.limits_.nodes - budget.nodes_))) {
  if (!outer_.deadline) return;
  const auto now = Clock::now();
  const auto time = std::chrono::duration_cast<Clock::duration>((*outer_.deadline - now) * share);
  budget.limits_.deadline = std::min(*outer_.deadline, now + time);
}

Budget::Ration::~Ration() {
  budget_.limits_ = outer_;
  if (std::exchange(budget_.exhausted_, false)) budget_.check_limits();
}

bool Budget::check_limits() {
  // Well under a millisecond of search, yet enough to make reading the clock negligible.
  constexpr std::uint64_t kNodesBetweenChecks = 128;
  exhausted_ = exhausted_ || nodes_ >= limits_.nodes || (must_stop_ && must_stop_(nodes_)) ||
               (limits_.deadline && Clock::now() >= *limits_.deadline);
  if (!exhausted_) next_check_ = std::min(limits_.nodes, nodes_ + kNodesBetweenChecks);
  return !exhausted_;
}

}  // namespace congkak::search
