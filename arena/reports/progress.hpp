#pragma once

#include <cstdint>
#include <string_view>

#include "arena/store/tournaments.hpp"

/// What kind a tournament is, and how far it has come.
namespace congkak::arena {

/// Its format, or `sequential test`, which is stored as a round robin of two.
std::string kind_of(const StoredTournament& tournament);

/// `finished`, `running` or `unfinished`.
std::string_view state_of(const Database& database, const StoredTournament& tournament);

/// How many of the planned games have a result. Walkovers count; games that a ruling set aside do
/// not. The tournament need not have its entries.
std::int64_t games_done(const Database& database, const StoredTournament& tournament);

}  // namespace congkak::arena
