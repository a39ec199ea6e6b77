#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "arena/store/games.hpp"

/// Finds a few games among millions, at a cost that does not grow with their number.
namespace congkak::arena {

/// Narrows a filter's `bot` to the games behind a number in the standings.
struct BotScope {
  bool own_faults = false;  ///< Not its opponents'.
  bool rated = false;
};

/// The ids of the newest `count` games that pass the filter and are older than game `before`.
/// The filter's `id` and `limit` are not used.
std::vector<std::int64_t> newest_games(const Database& database, const GameFilter& filter,
                                       std::int64_t count, std::int64_t before = INT64_MAX,
                                       BotScope scope = {});

/// The same for the games in which this bot was at fault.
std::vector<std::int64_t> newest_faults(const Database& database, const std::string& bot,
                                        std::int64_t count);

/// At most `count` ids: the last game of every pairing, then the one before it, and so on. Unlike
/// the functions above, this reads every game.
std::vector<std::int64_t> spread_of_games(const Database& database, std::int64_t count);

}  // namespace congkak::arena
