#include "arena/ratings/ratings.hpp"

#include <algorithm>
#include <numeric>

#include "arena/ratings/cycles.hpp"
#include "arena/ratings/uncertainty.hpp"

namespace congkak::arena {
namespace {

/// Each error takes as long as solving the whole fit once, so only so many earlier versions get
/// one.
constexpr int kMostEarlierErrors = 100;

/// Where a group's ratings lie: the mean of these bots is `elo`. They are its pinned bots, or else
/// its ranked ones. A group of earlier versions may have neither.
using Origin = Pin;

/// They are indexed by group.
std::vector<Origin> origins_of(const Network& network, const std::optional<Pin>& pin, int ranked) {
  std::vector<Origin> origins(network.bots());
  for (int bot = 0; bot < ranked; ++bot) origins[network.group[bot]].bots.push_back(bot);
  if (!pin) return origins;
  for (const int bot : pin->bots) origins[network.group[bot]] = {.elo = pin->elo};
  for (const int bot : pin->bots) origins[network.group[bot]].bots.push_back(bot);
  return origins;
}

/// For each of the first `rows` bots, its lead over its origin as a weighted sum of all strengths.
Matrix contrasts_of(const Network& network, const std::vector<Origin>& origins, int rows) {
  Matrix contrasts(rows, network.bots());
  for (int row = 0; row < rows; ++row) {
    const std::vector<int>& origin = origins[network.group[row]].bots;
    contrasts(row, row) = 1;
    for (const int bot : origin) contrasts(row, bot) -= 1 / static_cast<double>(origin.size());
  }
  return contrasts;
}

double elo_of(int bot, const Origin& origin, const Fit& fit) {
  double lead = 0;
  for (const int other : origin.bots) lead += fit.strengths[bot] - fit.strengths[other];
  return origin.elo + kEloPerLogit * lead / static_cast<double>(origin.bots.size());
}

double deviation_in_elo(double variance) {
  return kEloPerLogit * std::sqrt(std::max(variance, 0.0));
}

/// Rounded, so that the last bits of the fit do not order equal bots.
double rank_order(const Rating& rating) {
  return rating.error ? -std::round(rating.elo * 1000) : HUGE_VAL;
}

void rank_bots(Ratings& ratings, const Network& network, const Uncertainty& uncertainty) {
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
                            deviation_in_elo(uncertainty.variance_of_lead(bot, next)));
  }
}

void note_oddities(Ratings& ratings, std::span<const Pairing> pairings) {
  const int ranked = static_cast<int>(ratings.of_bot.size());
  ratings.cycles = significant_cycles(ranked, pairings);
  for (const Pairing& pairing : pairings) {
    if (pairing.repeats() > 0 && std::max(pairing.bot, pairing.opponent) < ranked)
      ratings.repeated.push_back(pairing);
  }
}

Ratings rate_all(const Network& network, int ranked, const std::optional<Pin>& pin,
                 Matchmaking matchmaking, const OpeningSample& sample) {
  const int bots = network.bots();
  const int with_errors = std::min(bots, ranked + kMostEarlierErrors);
  // Games show only differences, so this holds one bot of each group at 0.
  LinkMatrix prior(bots,
                   bots > with_errors ? LinkMatrix::Solver::sparse : LinkMatrix::Solver::dense);
  for (int bot = 0; bot < bots; ++bot) prior.diagonal(bot) = network.group[bot] == bot ? 1 : 0;
  const Fit fit = fit_strengths(network.links, prior);
  const std::vector<Origin> origins = origins_of(network, pin, ranked);
  const Uncertainty uncertainty(network, fit, contrasts_of(network, origins, with_errors), sample,
                                matchmaking == Matchmaking::by_results);

  Ratings ratings;
  for (int bot = 0; bot < bots; ++bot) {
    const Origin& origin = origins[network.group[bot]];
    const bool is_rated = network.opponents[bot] > 0 && !origin.bots.empty();
    std::optional<double> error;
    if (is_rated && bot < with_errors) error = kZ95 * deviation_in_elo(uncertainty.variance(bot));
    if (bot < ranked) {
      ratings.of_bot.push_back({elo_of(bot, origin, fit), error});
    } else {
      ratings.earlier.push_back(
          {is_rated ? std::optional(elo_of(bot, origin, fit)) : std::nullopt, error});
    }
  }
  rank_bots(ratings, network, uncertainty);
  return ratings;
}

}  // namespace

bool are_level(const Rating& one, const Rating& other) {
  return rank_order(one) == rank_order(other);
}

Ratings rate(const Tally& tally, const std::optional<Pin>& pin, Matchmaking matchmaking,
             int earlier) {
  if (tally.bots() == 0) return {};
  Ratings ratings = rate_all({tally.bots(), tally.pairings()}, tally.bots() - earlier, pin,
                             matchmaking, tally.opening_sample());
  note_oddities(ratings, tally.pairings());
  return ratings;
}

Ratings rate(int bots, std::span<const Pairing> pairings, const std::optional<Pin>& pin,
             Matchmaking matchmaking) {
  if (bots == 0) return {};
  Ratings ratings = rate_all({bots, pairings}, bots, pin, matchmaking, {});
  note_oddities(ratings, pairings);
  return ratings;
}

double widening_by_openings(const Tally& match) {
  if (match.opening_sample().results.empty()) return 1;
  const auto error_with = [&](const OpeningSample& sample) {
    const Network network(match.bots(), match.pairings());
    return rate_all(network, 2, std::nullopt, Matchmaking::fixed, sample)
        .of_bot[0]
        .error.value_or(1);
  };
  return error_with(match.opening_sample()) / error_with({});
}

}  // namespace congkak::arena
