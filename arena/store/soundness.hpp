#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "arena/store/database.hpp"

namespace congkak::arena {

/// What SQLite finds wrong with the file, its indexes and the references between its rows.
std::vector<std::string> structural_problems(const Database& database);

/// Every game of the tournament, whatever its state.
void for_each_game_id(const Database& database, std::int64_t tournament,
                      const std::function<void(std::int64_t)>& visit);

}  // namespace congkak::arena
