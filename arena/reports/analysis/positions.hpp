#pragma once

#include "arena/reports/output/sheet.hpp"
#include "arena/store/games.hpp"

namespace congkak::arena {

/// A row for each choice in the games, from the chooser's side, with any stored verdict for `goal`.
/// If the filter names a bot, only its choices. One game at a time is in memory.
Sheet positions_sheet(const Database& database, const GameFilter& filter, Goal goal,
                      bool mistakes_only);

}  // namespace congkak::arena
