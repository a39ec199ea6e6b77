#pragma once

#include <cstdint>
#include <optional>

#include "arena/common/model/outcome.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

/// Who sat where in a stored game.
struct GameSeats {
  std::int64_t tournament = 0;
  GameKey key;  ///< `first` is 0 and `second` is 1.
  PerSeat<std::int64_t> version_ids;
  /// Seeds are stored only where they cannot be computed: in a team's download, which has only the
  /// team's own, and for the games of an erased team.
  PerSeat<std::optional<std::uint32_t>> seeds;
};

/// The game must exist.
GameSeats load_game_seats(const Database& database, std::int64_t game);

/// Stores those that are given, unless the seat has one already.
void store_game_seeds(const Database& database, std::int64_t game,
                      const PerSeat<std::optional<std::uint32_t>>& seeds);

}  // namespace congkak::arena
