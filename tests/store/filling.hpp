#pragma once

#include <string>
#include <vector>

#include "arena/store/games.hpp"
#include "arena/store/tournaments.hpp"
#include "arena/store/versions.hpp"

namespace congkak::arena {

/// A tournament whose games are made up.
struct MadeUp {
  MadeUp(const Database& into, const TournamentSpec& spec, int bots) : database(into) {
    Transaction transaction(database);
    id = store_tournament(database, spec, {});
    for (int bot = 0; bot < bots; ++bot) {
      const BotVersion version =
          store_version(database, {.name = "bot" + std::to_string(1000 + bot)});
      store_entry(database, id, {.version = version, .position = bot});
      versions.push_back(version.id);
    }
    transaction.commit();
  }

  void store(std::span<const Outcome> outcomes) const {
    std::vector<GameRecord> games;
    for (const Outcome& outcome : outcomes) {
      GameRecord& game = games.emplace_back(GameRecord{outcome});
      if (is_fault(outcome.reason))
        game.faults[outcome.result == Result::south ? Seat::north : Seat::south] =
            Fault{outcome.reason};
    }
    Transaction transaction(database);
    store_games(database, id, versions, games);
    transaction.commit();
  }

  const Database& database;
  std::int64_t id = 0;
  std::vector<std::int64_t> versions;
};

}  // namespace congkak::arena
