#include "arena/ratings/network.hpp"

#include <algorithm>
#include <numeric>

namespace congkak::arena {

Network::Network(int bots, std::span<const Pairing> pairings) : opponents(bots), group(bots) {
  std::iota(group.begin(), group.end(), 0);
  const auto root = [&](int bot) {
    while (group[bot] != bot) bot = group[bot] = group[group[bot]];
    return bot;
  };
  for (const Pairing& pairing : pairings) {
    const auto games = static_cast<double>(pairing.counted.games());
    if (games == 0) continue;
    evidence.push_back(&pairing.counted);
    links.push_back({pairing.bot, pairing.opponent, games, pairing.counted.points()});
    ++opponents[pairing.bot];
    ++opponents[pairing.opponent];
    const int one = root(pairing.bot);
    const int other = root(pairing.opponent);
    group[std::max(one, other)] = std::min(one, other);
  }
  for (int bot = 0; bot < bots; ++bot) group[bot] = root(bot);

  // Only a clean sweep can send a rating to infinity, so only sweeps get the prior: their share of
  // one drawn game for each bot.
  for (Link& link : links) {
    if (link.points > 0 && link.points < link.games) continue;
    const double draws = (1.0 / opponents[link.a] + 1.0 / opponents[link.b]) / 2;
    link.games += draws;
    link.points += draws / 2;
  }
}

}  // namespace congkak::arena
