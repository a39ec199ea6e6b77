#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "arena/store/game_seats.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {

/// What a stored game was set up with, beyond what its record tells.
struct StoredSetup {
  StoredConditions conditions;
  PerSeat<Entry> entries;
  /// A team's download lacks the opponent's. A merged copy of an erased team's game lacks both.
  PerSeat<std::optional<std::uint32_t>> seeds;
};

/// Finds the setups of many games, and loads each tournament only once.
class SetupFinder {
 public:
  explicit SetupFinder(const Database& database) : database_(database) {}

  /// The game must exist. Throws Failure if its bots are not its tournament's.
  StoredSetup setup_of(std::int64_t game);

 private:
  struct Known {
    StoredTournament tournament;            ///< Without its entries.
    std::map<std::int64_t, Entry> entries;  ///< By the version's id.
  };

  const Known& known_tournament(std::int64_t id);

  const Database& database_;
  std::map<std::int64_t, Known> known_;
};

}  // namespace congkak::arena
