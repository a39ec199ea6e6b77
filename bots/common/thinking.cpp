#include "bots/common/thinking.hpp"

#include <algorithm>
#include <string>

namespace congkak::bots {

search::Limits limits_of(const protocol::Request& request) {
  // On a shared core the bot may wait for a time slice before it reads and before it answers.
  constexpr std::chrono::microseconds kTimeSlices{12'000};
  const auto allowed = kit::thinking_time(request);
  const auto time = allowed - std::min(allowed / 4, kTimeSlices);
  return {request.nodes.value_or(search::kNoNodeLimit), search::Clock::now() + time};
}

kit::Choice to_choice(const search::Advice& advice, const search::Budget& budget) {
  return {advice.hole, "depth=" + std::to_string(advice.depth) +
                           " score=" + std::to_string(advice.score) +
                           " nodes=" + std::to_string(budget.nodes())};
}

}  // namespace congkak::bots
