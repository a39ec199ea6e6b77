#pragma once

#include <string>

#include "arena/reports/output/sheet.hpp"
#include "arena/store/games.hpp"

namespace congkak::arena {

/// The database must outlive the sheet.
Sheet games_sheet(const Database& database, const GameFilter& filter);
/// For the pages: without the names of the machines.
Sheet public_games_sheet(const Database& database, const GameFilter& filter);

/// A game as rating programs read it: PGN headers, with south as White, and no moves.
std::string pgn_of(const GameSummary& game);

/// One game with its steps, the board after each, the answers and the faults.
Value::Object game_fields(const StoredGame& game);
/// A row for each answer, assigned choice and pass.
Sheet steps_sheet(const StoredGame& game);
std::string describe_game(const StoredGame& game, bool with_boards);

}  // namespace congkak::arena
