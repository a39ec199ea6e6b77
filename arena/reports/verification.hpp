#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "arena/store/database.hpp"

namespace congkak::arena {

struct Verification {
  std::int64_t games = 0;
  std::int64_t problem_count = 0;
  std::vector<std::string> problems;  ///< The first hundred.
};

/// Checks the file, replays each game of these tournaments, and rates the finished ones again.
Verification verify(const Database& database, const std::vector<std::int64_t>& tournaments);

}  // namespace congkak::arena
