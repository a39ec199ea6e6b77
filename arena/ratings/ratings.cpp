#include "arena/ratings/ratings.hpp"

#include <algorithm>
#include <numeric>

#include "arena/ratings/cycles.hpp"
#include "arena/ratings/fit.hpp"

namespace congkak::arena {
namespace {

/// The pairings that have a game that counts, each with its link.
struct Network {
  std::vector<const Evidence*> evidence;
  std::vector<Link> links;  ///< With the prior's virtual draws.
  std::vector<int> opponents;
  std::vector<int> group;  ///< For each bot, the lowest bot that games connect it to.
};

Network network_of(int bots, std::span<const Pairing> pairings) {
  Network network{.opponents = std::vector<int>(bots), .group = std::vector<int>(bots)};
  std::vector<int>& group = network.group;
  std::iota(group.begin(), group.end(), 0);
  const auto root = [&](int bot) {
    while (group[bot] != bot) bot = group[bot] = group[group[bot]];
    return bot;
  };
  for (const Pairing& pairing : pairings) {
    const auto games = static_cast<double>(pairing.counted.games());
    if (games == 0) continue;
    network.evidence.push_back(&pairing.counted);
    network.links.push_back({pairing.bot, pairing.opponent, games, pairing.counted.points()});
    ++network.opponents[pairing.bot];
    ++network.opponents[pairing.opponent];
    const int one = root(pairing.bot);
    const int other = root(pairing.opponent);
    group[std::max(one, other)] = std::min(one, other);
  }
  for (int bot = 0; bot < bots; ++bot) group[bot] = root(bot);

  // Only a clean sweep can send a rating to infinity, so only sweeps get the prior: their share of
  // one drawn game for each bot.
  for (Link& link : network.links) {
    if (link.points > 0 && link.points < link.games) continue;
    const double draws = (1.0 / network.opponents[link.a] + 1.0 / network.opponents[link.b]) / 2;
    link.games += draws;
    link.points += draws / 2;
  }
  return network;
}

/// Games show only differences. This holds each group's mean at 0 and touches nothing else.
Matrix centring(const std::vector<int>& group) {
  const int bots = static_cast<int>(group.size());
  Matrix matrix(bots);
  for (int a = 0; a < bots; ++a) {
    for (int b = 0; b < bots; ++b) matrix(a, b) = group[a] == group[b] ? 1.0 / bots : 0;
  }
  return matrix;
}

/// Bots that are paired because they look equal tell little about the scale of the ratings, and
/// maximum likelihood then stretches it. This is each bot's share of the stretch: how far it would
/// move under a normal prior as wide as the spread of the ratings, chosen as in the James-Stein
/// estimate.
std::vector<double> likely_stretch(const Fit& fit, const Network& network) {
  constexpr double kNarrowestSpread = 50 / kEloPerLogit;
  const int bots = fit.information.size();
  double squares = 0;
  int freedom = -2;
  for (int bot = 0; bot < bots; ++bot) {
    squares += fit.strengths[bot] * fit.strengths[bot];
    freedom += network.group[bot] != bot;
  }
  if (freedom <= 0) return std::vector<double>(bots);
  const double precision = 1 / std::max(squares / freedom, kNarrowestSpread * kNarrowestSpread);
  Matrix information = fit.information;
  std::vector<double> pull(bots);
  for (int bot = 0; bot < bots; ++bot) {
    information(bot, bot) += precision;
    pull[bot] = precision * fit.strengths[bot];
  }
  return information.solve(pull);
}

/// The sandwich estimate, which takes the spread of results from the pairs themselves, so that it
/// holds with draws and with openings that favour a seat.
Matrix covariance_of(const Fit& fit, const Network& network) {
  const Matrix inverse = fit.information.inverse();
  Matrix scatter(inverse.size());
  for (std::size_t i = 0; i < network.links.size(); ++i) {
    const Link& link = network.links[i];
    const Evidence& evidence = *network.evidence[i];
    const double score = logistic(fit.strengths[link.a] - fit.strengths[link.b]);
    const double spread = score * (1 - score);
    const auto games = static_cast<double>(evidence.games());
    const double unit_games = games / static_cast<double>(evidence.units());
    // Fitting hides `leverage` units' worth of spread. They are put back at the most that a unit
    // can vary, so that results which are all alike do not pass for certainty.
    const double leverage = link.games * spread * inverse.across(link.a, link.b);
    scatter.link(link.a, link.b,
                 evidence.squared_residuals(score) + (link.games - games) / 4 +
                     leverage * unit_games * unit_games * spread);
  }
  return inverse.sandwich(scatter);
}

double deviation_in_elo(double variance) {
  return kEloPerLogit * std::sqrt(std::max(variance, 0.0));
}

/// Rounded, so that the last bits of the fit do not order equal bots.
double rank_order(const Rating& rating) {
  return rating.error ? -std::round(rating.elo * 1000) : HUGE_VAL;
}

void rank_bots(Ratings& ratings, const Network& network, const Matrix& covariance) {
  std::vector<int>& ranking = ratings.ranking;
  ranking.resize(ratings.of_bot.size());
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::sort(ranking, {},
                    [&](int bot) { return std::pair(rank_order(ratings.of_bot[bot]), bot); });

  std::vector<int> place_of_group(ranking.size(), -1);
  for (std::size_t rank = 0; rank < ranking.size(); ++rank) {
    const int bot = ranking[rank];
    Rating& rating = ratings.of_bot[bot];
    if (!rating.error) break;
    int& place = place_of_group[network.group[bot]];
    if (place < 0) {
      place = static_cast<int>(ratings.groups.size());
      ratings.groups.emplace_back();
    }
    ratings.groups[place].push_back(bot);

    if (rank + 1 == ranking.size()) break;
    const int next = ranking[rank + 1];
    if (network.group[next] != network.group[bot]) continue;
    rating.los = normal_cdf((rating.elo - ratings.of_bot[next].elo) /
                            deviation_in_elo(covariance.across(bot, next)));
  }
}

}  // namespace

bool are_level(const Rating& one, const Rating& other) {
  return rank_order(one) == rank_order(other);
}

Ratings rate(const Tally& tally, std::optional<Pin> pin, Matchmaking matchmaking) {
  return rate(tally.bots(), tally.pairings(), pin, matchmaking);
}

Ratings rate(int bots, std::span<const Pairing> pairings, std::optional<Pin> pin,
             Matchmaking matchmaking) {
  Ratings ratings{.of_bot = std::vector<Rating>(bots)};
  if (bots == 0) return ratings;
  const Network network = network_of(bots, pairings);
  const Fit fit = fit_strengths(network.links, centring(network.group));
  Matrix covariance = covariance_of(fit, network);
  if (matchmaking == Matchmaking::by_results) {
    const std::vector<double> stretch = likely_stretch(fit, network);
    covariance.add_outer(stretch, stretch);
  }

  for (int bot = 0; bot < bots; ++bot) {
    Rating& rating = ratings.of_bot[bot];
    const bool pinned = pin && network.group[bot] == network.group[pin->bot];
    rating.elo = pinned ? pin->elo + kEloPerLogit * (fit.strengths[bot] - fit.strengths[pin->bot])
                        : kMeanElo + kEloPerLogit * fit.strengths[bot];
    if (network.opponents[bot] == 0) continue;
    rating.error =
        kZ95 * deviation_in_elo(pinned ? covariance.across(bot, pin->bot) : covariance(bot, bot));
  }
  rank_bots(ratings, network, covariance);
  ratings.cycles = significant_cycles(bots, pairings);
  for (const Pairing& pairing : pairings) {
    if (pairing.repeats() > 0) ratings.repeated.push_back(pairing);
  }
  return ratings;
}

}  // namespace congkak::arena
