#include "arena/ratings/cycles.hpp"

#include <algorithm>

#include "arena/ratings/elo.hpp"

namespace congkak::arena {
namespace {

/// For each bot, those that it beats significantly.
std::vector<std::vector<int>> significant_wins(int bots, std::span<const Pairing> pairings) {
  // Among equal bots, each then has 0.3 false wins at most: too few to close a ring, however many
  // bots there are.
  const double level = std::min(0.025, 0.3 / bots);
  std::vector<std::vector<int>> beaten(bots);
  for (const Pairing& pairing : pairings) {
    const double lead = pairing.counted.points() - static_cast<double>(pairing.counted.games()) / 2;
    if (lead == 0 || std::max(pairing.bot, pairing.opponent) >= bots) continue;
    const double z = std::abs(lead) / std::sqrt(pairing.counted.squared_residuals(0.5));
    if (normal_cdf(-z) >= level) continue;
    if (lead > 0) {
      beaten[pairing.bot].push_back(pairing.opponent);
    } else {
      beaten[pairing.opponent].push_back(pairing.bot);
    }
  }
  for (auto& victims : beaten) std::ranges::sort(victims);
  return beaten;
}

std::vector<int> shortest_ring(int start, const std::vector<std::vector<int>>& beaten,
                               const std::vector<bool>& spent) {
  std::vector<int> reached_from(beaten.size(), -1);
  std::vector<int> queue{start};
  for (std::size_t head = 0; head < queue.size(); ++head) {
    for (const int victim : beaten[queue[head]]) {
      if (victim == start) {
        std::vector<int> ring;
        for (int bot = queue[head]; bot >= 0; bot = reached_from[bot]) ring.push_back(bot);
        std::ranges::reverse(ring);
        return ring;
      }
      if (reached_from[victim] >= 0 || spent[victim]) continue;
      reached_from[victim] = queue[head];
      queue.push_back(victim);
    }
  }
  return {};
}

}  // namespace

std::vector<std::vector<int>> significant_cycles(int bots, std::span<const Pairing> pairings) {
  const auto beaten = significant_wins(bots, pairings);
  std::vector<std::vector<int>> cycles;
  std::vector<bool> spent(bots);
  for (int bot = 0; bot < bots; ++bot) {
    if (spent[bot]) continue;
    std::vector<int> ring = shortest_ring(bot, beaten, spent);
    spent[bot] = true;
    for (const int member : ring) spent[member] = true;
    if (!ring.empty()) cycles.push_back(std::move(ring));
  }
  return cycles;
}

}  // namespace congkak::arena
