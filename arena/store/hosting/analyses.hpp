#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "arena/store/database.hpp"

/// The queue of games that a host's solver goes through.
namespace congkak::arena {

struct Analysis {
  std::int64_t game = 0;
  std::optional<std::int64_t> asked;  ///< When a team asked for it. Nothing if the host picked it.
  bool is_done = false;
};

std::optional<Analysis> find_analysis(const Database& database, std::int64_t game);
/// Those that teams asked for come first, the oldest first.
std::optional<Analysis> next_analysis(const Database& database);
/// It stays in the queue if a team has asked for it since it was read.
void end_analysis(const Database& database, const Analysis& analysis);

/// Whether the game is one that the team lost and can see, or one of its own challenges.
bool may_ask_for_analysis(const Database& database, std::int64_t team, std::int64_t game);
void queue_analysis(const Database& database, std::int64_t game, std::int64_t team,
                    std::int64_t now);
/// Those that the team asked for since this Unix time, the oldest first.
std::vector<Analysis> analyses_of(const Database& database, std::int64_t team, std::int64_t since);

/// Queues the first `most` losses of each team's present version on the ladder. With `scoring:
/// seeds`, a lost game counts only if its pair was lost too. Each call reads a limited number of
/// the games after the id `after`, and returns the last id that it read.
std::int64_t pick_losses(const Database& database, const std::string& ladder, std::int64_t after,
                         int most);
/// Where pick_losses() can go on after a restart.
std::int64_t last_picked_loss(const Database& database);

}  // namespace congkak::arena
