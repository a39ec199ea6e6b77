#pragma once

#include <limits>
#include <map>

#include <gtest/gtest.h>

#include "arena/formats/format.hpp"
#include "tests/stats/simulation.hpp"

namespace congkak::arena::simulation {

/// Plays a schedule as the arena does: several games at once, which end in any order, and with a
/// store that outlives the schedule.
struct Driver {
  FormatSpec format;
  std::vector<std::string> names;
  std::function<Outcome(const GameKey&)> play;
  int workers = 1;
  std::map<GameKey, Outcome> stored;
  Random timing{1};

  static Driver of(const FormatSpec& format, const World& world, int workers = 1) {
    return {format, world.names(), [world](const GameKey& key) { return world.play(key); },
            workers};
  }

  OutcomeLookup lookup() const {
    return [this](const GameKey& key) {
      return stored.contains(key) ? std::optional(stored.at(key)) : std::nullopt;
    };
  }

  /// With summaries, as a database has them.
  StoredGames stored_games() const {
    std::map<GameKey, Series> all;
    auto counters = std::make_shared<std::map<GameKey, PairingCounter>>();
    for (const auto& [key, outcome] : stored) {
      const GameKey first{key.first, key.second, key.round};
      auto& counter = counters->try_emplace(first, Pairing{key.first, key.second}, Scoring::games)
                          .first->second;
      const auto single = stored.find({key.first, key.second, key.round, key.number - 1});
      key.number % 2 == 1 && single != stored.end() ? counter.complete_pair(single->second, outcome)
                                                    : counter.add_single(outcome);
      Series& series = all[first];
      series = {counter.pairing(), counter.novelty(),
                series.first_missing + (series.first_missing == key.number), key.number + 1};
    }
    return {.game = lookup(),
            .series =
                [all](const GameKey& key) {
                  return all.contains(key) ? std::optional(all.at(key)) : std::nullopt;
                },
            .for_each_series =
                [all](const auto& visit) {
                  for (const auto& [key, series] : all) visit(key, series);
                },
            .opening =
                [counters](const GameKey& key, std::uint64_t opening) {
                  const auto& known = counters->at({key.first, key.second}).openings();
                  return known.contains(opening) ? known.at(opening) : OpeningGames();
                }};
  }

  /// Starts or resumes. After `most_games` new games it is killed, and loses those under way.
  std::unique_ptr<Schedule> run(int most_games = 1'000'000) {
    auto schedule = make_schedule({format, names});
    const StoredGames so_far = stored_games();
    schedule->resume(so_far);
    std::vector<GameKey> underway;
    for (int played = 0; played < most_games; ++played) {
      while (std::ssize(underway) < workers) {
        const auto key = next_missing(*schedule, so_far);
        if (!key) break;
        EXPECT_LT(names.at(key->first), names.at(key->second));
        underway.push_back(*key);
      }
      if (underway.empty()) break;
      std::swap(underway.back(), underway[timing.below(static_cast<int>(underway.size()))]);
      const Outcome outcome = play(underway.back());
      underway.pop_back();
      EXPECT_TRUE(stored.emplace(outcome.key, outcome).second) << "a game was given twice";
      schedule->record(outcome);
    }
    return schedule;
  }

  std::vector<GameKey> keys() const {
    std::vector<GameKey> all;
    all.reserve(stored.size());
    for (const auto& [key, outcome] : stored) all.push_back(key);
    return all;
  }

  Tally tally() const {
    Tally sum(static_cast<int>(names.size()), Scoring::games);
    for (const auto& [key, outcome] : stored) sum.add(outcome);
    sum.finish();
    return sum;
  }
};

/// Each bot always beats those after it.
inline World ladder(int bots) {
  World world;
  for (int bot = 0; bot < bots; ++bot) world.elo.push_back(-10'000.0 * bot);
  return world;
}

/// The one game that two deterministic bots play from the real start.
inline Outcome south_always_wins(const GameKey& key) {
  return {key, Result::south, Reason::finished, {50, 48}};
}

}  // namespace congkak::arena::simulation
