#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "arena/store/database.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {

/// Throws Failure if the file is damaged. Once it is attached to another, an error would not say
/// which of the two is.
void require_undamaged(const Database& database);

/// What SQLite finds wrong with the file, its indexes and the references between its rows.
std::vector<std::string> structural_problems(const Database& database);

/// Whether summaries that claim to be up to date are what the games add up to.
bool summaries_are_sound(const Database& database, const StoredTournament& tournament);

/// Every game of the tournament, whatever its state.
void for_each_game_id(const Database& database, std::int64_t tournament,
                      const std::function<void(std::int64_t)>& visit);

}  // namespace congkak::arena
