#pragma once

#include <limits>
#include <map>

#include <gtest/gtest.h>

#include "arena/tournament/schedule/schedule.hpp"
#include "tests/stats/simulation.hpp"

namespace congkak::arena::simulation {

/// Plays a schedule as the arena does: several games at once, which end in any order, and with a
/// store that outlives the schedule.
struct Driver {
  TournamentSpec spec;
  std::vector<std::string> names;
  std::function<Outcome(const GameKey&)> play;
  int workers = 1;
  std::map<GameKey, Outcome> stored;
  Random timing{1};

  static Driver of(const TournamentSpec& spec, const World& world, int workers = 1) {
    return {spec, world.names(), [world](const GameKey& key) { return world.play(key); }, workers};
  }

  OutcomeLookup lookup() const {
    return [this](const GameKey& key) {
      return stored.contains(key) ? std::optional(stored.at(key)) : std::nullopt;
    };
  }

  /// Starts or resumes. After `most_games` new games it is killed, and loses those under way.
  std::unique_ptr<Schedule> run(int most_games = 1'000'000) {
    auto schedule = make_schedule(spec, names);
    if (schedule->wants_history()) {
      for (const auto& [key, outcome] : stored) schedule->record(outcome);
    }
    std::vector<GameKey> underway;
    for (int played = 0; played < most_games; ++played) {
      while (std::ssize(underway) < workers) {
        const auto key = schedule->next();
        if (!key) break;
        EXPECT_LT(names.at(key->first), names.at(key->second));
        if (stored.contains(*key) && !schedule->wants_history()) {
          schedule->record(stored.at(*key));
        } else {
          underway.push_back(*key);
        }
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
    Tally sum(static_cast<int>(names.size()), spec.scoring);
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
