#include "arena/ratings/scale.hpp"

namespace congkak::arena {

Scale::Scale(const Network& network, const std::optional<Pin>& pin, int ranked)
    : group_(network.group), origins_(group_.size()), shares_(group_.size()) {
  for (int bot = 0; bot < ranked; ++bot) origins_[group_[bot]].bots.push_back(bot);
  if (pin) {
    for (const int bot : pin->bots) origins_[group_[bot]] = {.elo = pin->elo};
    for (const int bot : pin->bots) origins_[group_[bot]].bots.push_back(bot);
  }
  for (const Pin& origin : origins_) {
    for (const int bot : origin.bots) shares_[bot] = 1 / static_cast<double>(origin.bots.size());
  }
}

std::vector<double> Scale::means(std::span<const double> values) const {
  std::vector<double> of_group(group_.size()), of_bot(group_.size());
  for (std::size_t bot = 0; bot < group_.size(); ++bot)
    of_group[group_[bot]] += shares_[bot] * values[bot];
  for (std::size_t bot = 0; bot < group_.size(); ++bot) of_bot[bot] = of_group[group_[bot]];
  return of_bot;
}

std::vector<double> Scale::leads(std::span<const double> strengths) const {
  std::vector<double> leads = means(strengths);
  for (std::size_t bot = 0; bot < leads.size(); ++bot) leads[bot] = strengths[bot] - leads[bot];
  return leads;
}

}  // namespace congkak::arena
