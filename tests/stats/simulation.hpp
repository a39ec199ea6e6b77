#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "arena/common/model/outcome.hpp"
#include "arena/ratings/ratings.hpp"
#include "arena/ratings/tally.hpp"
#include "engine/rules/random.hpp"

/// Made-up games between bots of known strength, for tests and benchmarks.
namespace congkak::arena::simulation {

/// Each is a share, from 0 to 1, of the most that the expected score leaves room for.
struct Conditions {
  double draws = 0;
  double seat_bias = 0;  ///< How far an opening favours a seat: a pair's games then cancel out.
  double bot_bias = 0;   ///< How far an opening suits a bot: a pair's games then go together.
  /// The standard deviation of a bot's Elo from one opening to the next, against all opponents.
  double opening_elo = 0;
  int openings = 0;  ///< If it is set, there are only so many, as in a short file.
};

/// Over all openings, a bot's expected score is exactly what its Elo says, unless `opening_elo`
/// is set. That keeps only equal bots equal.
struct World {
  std::vector<double> elo;
  Conditions conditions;
  std::uint64_t seed = 0;

  int bots() const { return static_cast<int>(elo.size()); }

  /// They sort as their indexes do.
  std::vector<std::string> names() const {
    std::vector<std::string> all(elo.size());
    for (int bot = 0; bot < bots(); ++bot) all[bot] = "bot" + std::to_string(1000 + bot);
    return all;
  }

  /// The same key gives the same game.
  Outcome play(const GameKey& key) const {
    const auto mixed = [](std::uint64_t state, std::int64_t value) {
      return Random(Random(state).next() + static_cast<std::uint64_t>(value)).next();
    };
    const std::int64_t line =
        conditions.openings > 0 ? key.number / 2 % conditions.openings : key.number / 2;
    const std::uint64_t hash = mixed(mixed(seed, key.round), line);
    const std::uint64_t opening = hash >> 1U;
    const auto elo_here = [&](int bot) {
      return elo[bot] + conditions.opening_elo * ((mixed(~hash, bot) & 1U) != 0 ? 1 : -1);
    };
    const std::uint64_t pair = mixed(mixed(hash, key.first), key.second);
    const auto shift = [](double score, double share, std::uint64_t chance) {
      return score + ((chance & 1U) != 0 ? share : -share) * std::min(score, 1 - score);
    };
    const Seat seat = key.seat_of_first();
    double score = score_of_elo(elo_here(key.first) - elo_here(key.second));
    score = shift(score, conditions.bot_bias, pair);
    score = shift(score, conditions.seat_bias, hash + (seat == Seat::north ? 1 : 0));

    Random random(mixed(pair, key.number));
    const double half_draw = conditions.draws * std::min(score, 1 - score);
    const double roll = random.fraction();
    Outcome game{key, Result::draw, Reason::finished, {49, 49}, opening, random.next()};
    if (std::abs(roll - score) < half_draw) return game;
    const Seat winner = roll < score ? seat : opponent(seat);
    game.result = win_for(winner);
    game.homes[winner] += 1 + random.below(30);
    game.homes[opponent(winner)] = 98 - game.homes[winner];
    return game;
  }

  /// How many of the intervals hold the truth.
  int ratings_within_error(const Ratings& ratings) const {
    int count = 0;
    for (int bot = 0; bot < bots(); ++bot) {
      count += std::abs(ratings.of_bot[bot].elo - elo[bot]) <= ratings.of_bot[bot].error;
    }
    return count;
  }

  /// Every pairing gets the same openings. `sampled` is the share of them that the errors look at.
  Tally round_robin(int games, double sampled = 0) const {
    Tally tally(bots(), Scoring::games);
    if (sampled > 0) tally.sample_openings(sampled);
    for (int first = 0; first < bots(); ++first) {
      for (int second = first + 1; second < bots(); ++second) {
        for (int number = 0; number < games; ++number) tally.add(play({first, second, 0, number}));
      }
    }
    tally.finish();
    return tally;
  }
};

/// Strengths drawn from a normal distribution, then moved to the mean 1500.
inline World random_world(int bots, double deviation, const Conditions& conditions,
                          std::uint64_t seed) {
  Random random(seed);
  World world{std::vector<double>(bots), conditions, random.next()};
  double mean = 0;
  for (double& elo : world.elo) {
    const double radius = std::sqrt(-2 * std::log(1 - random.fraction()));
    elo = deviation * radius * std::cos(2 * std::numbers::pi * random.fraction());
    mean += elo / bots;
  }
  for (double& elo : world.elo) elo += kMeanElo - mean;
  return world;
}

inline Tally tally_of(int bots, std::vector<Outcome> games, Scoring scoring = Scoring::games) {
  std::ranges::stable_sort(games, {}, &Outcome::key);
  Tally tally(bots, scoring);
  for (const Outcome& game : games) tally.add(game);
  tally.finish();
  return tally;
}

}  // namespace congkak::arena::simulation
