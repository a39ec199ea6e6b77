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

/// The largest field that gets exact errors.
constexpr int kMostRankedExactly = 300;
constexpr int kMostVersionsExactly = 3000;

double deviation_in_elo(double variance) {
  return kEloPerLogit * std::sqrt(std::max(variance, 0.0));
}

/// Rounded, so that the last bits of the fit do not order equal bots.
double rank_order(const Rating& rating) {
  return rating.error ? -std::round(rating.elo * 1000) : HUGE_VAL;
}

/// Fills in `ranking` and `groups`.
void rank_bots(Ratings& ratings, const Network& network) {
  std::vector<int>& ranking = ratings.ranking;
  ranking.resize(ratings.of_bot.size());
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::sort(ranking, {},
                    [&](int bot) { return std::pair(rank_order(ratings.of_bot[bot]), bot); });
  std::vector<int> place_of_group(ranking.size(), -1);
  for (const int bot : ranking) {
    if (!ratings.of_bot[bot].error) break;
    int& place = place_of_group[network.group[bot]];
    if (place < 0) {
      place = static_cast<int>(ratings.groups.size());
      ratings.groups.emplace_back();
    }
    ratings.groups[place].push_back(bot);
  }
}

/// For each of the first `bots`, the next in rank if the two are comparable, or else itself.
std::vector<int> rivals_of(const Ratings& ratings, const Network& network, int bots) {
  std::vector<int> rivals(bots);
  std::iota(rivals.begin(), rivals.end(), 0);
  for (std::size_t rank = 1; rank < ratings.ranking.size(); ++rank) {
    const int bot = ratings.ranking[rank - 1], next = ratings.ranking[rank];
    if (network.group[next] == network.group[bot]) rivals[bot] = next;
  }
  return rivals;
}

LinkMatrix::Solver solver_for(int bots, int ranked, Errors errors) {
  const bool is_large = ranked > kMostRankedExactly || bots > kMostVersionsExactly;
  if (errors == Errors::sampled || (errors == Errors::by_size && is_large))
    return LinkMatrix::Solver::iterative;
  return bots > ranked + kMostEarlierErrors ? LinkMatrix::Solver::sparse
                                            : LinkMatrix::Solver::dense;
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
                 Matchmaking matchmaking, const OpeningSample& sample,
                 Errors errors = Errors::by_size) {
  const int bots = network.bots();
  // Games show only differences, so this holds one bot of each group at 0.
  LinkMatrix prior(bots, solver_for(bots, ranked, errors));
  for (int bot = 0; bot < bots; ++bot) prior.diagonal(bot) = network.group[bot] == bot ? 1 : 0;
  const Fit fit = fit_strengths(network.links, prior);

  const Scale scale(network, pin, ranked);
  const std::vector<double> leads = scale.leads(fit.strengths);
  Ratings ratings;
  for (int bot = 0; bot < bots; ++bot) {
    const Pin& origin = scale.origin_of(bot);
    const double elo = origin.elo + kEloPerLogit * leads[bot];
    const bool is_rated = network.opponents[bot] > 0 && !origin.bots.empty();
    if (bot < ranked) {
      ratings.of_bot.push_back({elo, is_rated ? std::optional(0.0) : std::nullopt});
    } else {
      ratings.earlier.push_back({is_rated ? std::optional(elo) : std::nullopt});
    }
  }
  rank_bots(ratings, network);

  const int with_errors =
      prior.solver() == LinkMatrix::Solver::sparse ? ranked + kMostEarlierErrors : bots;
  const std::vector<int> rivals = rivals_of(ratings, network, with_errors);
  const Variances variances = variances_of(network, fit, Influence(network, fit, scale, rivals),
                                           sample, matchmaking == Matchmaking::by_results);
  const auto error_of = [&](int bot) { return kZ95 * deviation_in_elo(variances[bot].of_rating); };
  for (int bot = 0; bot < ranked; ++bot) {
    Rating& rating = ratings.of_bot[bot];
    if (rating.error) rating.error = error_of(bot);
    if (rivals[bot] == bot) continue;
    rating.los = normal_cdf((rating.elo - ratings.of_bot[rivals[bot]].elo) /
                            deviation_in_elo(variances[bot].of_lead));
  }
  for (int bot = ranked; bot < with_errors; ++bot) {
    if (EarlierRating& rating = ratings.earlier[bot - ranked]; rating.elo)
      rating.error = error_of(bot);
  }
  return ratings;
}

}  // namespace

bool are_level(const Rating& one, const Rating& other) {
  return rank_order(one) == rank_order(other);
}

Ratings rate(const Tally& tally, const std::optional<Pin>& pin, Matchmaking matchmaking,
             int earlier, Errors errors) {
  if (tally.bots() == 0) return {};
  Ratings ratings = rate_all({tally.bots(), tally.pairings()}, tally.bots() - earlier, pin,
                             matchmaking, tally.opening_sample(), errors);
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

Rating rate_against(std::span<const KnownOpponent> opponents) {
  std::vector<KnownOpponent> met(opponents.begin(), opponents.end());
  std::erase_if(met, [](const KnownOpponent& one) { return one.counted.games() == 0; });
  if (met.empty()) return {};
  // As in Network, a clean sweep gets its share of one drawn game.
  std::vector<Link> links;
  for (const KnownOpponent& one : met) {
    const auto games = static_cast<double>(one.counted.games());
    const double points = one.counted.points();
    const double draws = points == 0 || points == games ? 1 / static_cast<double>(met.size()) : 0;
    links.push_back({.games = games + draws, .points = points + draws / 2});
  }
  // The points that a rating expects rise with it, so halving the range finds the right one.
  constexpr double kReach = 4000;
  double low = std::ranges::min(met, {}, &KnownOpponent::elo).elo - kReach;
  double high = std::ranges::max(met, {}, &KnownOpponent::elo).elo + kReach;
  while (high - low > 0.001) {
    const double middle = (low + high) / 2;
    double surplus = 0;
    for (std::size_t i = 0; i < met.size(); ++i)
      surplus += links[i].points - links[i].games * score_of_elo(middle - met[i].elo);
    (surplus > 0 ? low : high) = middle;
  }

  // The terms are those of scatter_of() in uncertainty.cpp, and the opponents' own errors.
  double curvature = 0, scatter = 0, hidden = 0;
  for (std::size_t i = 0; i < met.size(); ++i) {
    const Evidence& counted = met[i].counted;
    const double score = score_of_elo(low - met[i].elo), spread = score * (1 - score);
    const auto games = static_cast<double>(counted.games());
    const double weight = links[i].games * spread;
    curvature += weight;
    scatter += counted.squared_residuals(score) + (links[i].games - games) / 4 +
               std::pow(weight * met[i].error / kZ95 / kEloPerLogit, 2);
    hidden += weight * std::pow(games / static_cast<double>(counted.units()), 2) * spread;
  }
  return {low, kZ95 * deviation_in_elo(scatter + hidden / curvature) / curvature};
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
