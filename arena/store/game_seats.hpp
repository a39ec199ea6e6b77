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
  /// Only a team's download stores seeds, and only the team's own.
  PerSeat<std::optional<std::uint32_t>> seeds;
};

/// The game must exist.
GameSeats load_game_seats(const Database& database, std::int64_t game);

}  // namespace congkak::arena
