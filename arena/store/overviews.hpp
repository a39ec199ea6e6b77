#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arena/store/database.hpp"

/// Counts and lists for people to read.
namespace congkak::arena {

/// Includes void games.
std::int64_t count_games(const Database& database, std::int64_t tournament);
std::int64_t count_void_games(const Database& database, std::int64_t tournament);
std::int64_t count_rated_entries(const Database& database, std::int64_t tournament);
/// In the tournaments of tournament_names().
std::int64_t games_of_version(const Database& database, std::int64_t version);
std::map<std::int64_t, std::int64_t> games_by_version(const Database& database,
                                                      std::optional<std::int64_t> tournament);

/// Changes when a bot is submitted, retired or brought back.
std::string submissions_stamp(const Database& database);

struct FaultCount {
  std::string bot;
  std::string reason;
  std::int64_t count = 0;
  std::int64_t first_game = 0;
  std::string first_detail;
  std::string first_output;
};

/// In the rated games of a tournament, by bot and reason.
std::vector<FaultCount> count_faults(const Database& database, std::int64_t tournament);

}  // namespace congkak::arena
