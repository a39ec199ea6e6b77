#pragma once

#include "arena/cli/common_options.hpp"
#include "arena/store/games.hpp"

namespace congkak::arena {

/// The options that select games, except `--tournament`.
Parameters game_filter_options();
/// Throws InputError.
GameFilter game_filter_from(const Arguments& arguments);
/// Throws InputError for a tournament or a bot that `database` lacks.
void require_filter_names(GameFilter& filter, const Database& database);

}  // namespace congkak::arena
