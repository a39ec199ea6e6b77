#pragma once

#include <cstddef>
#include <vector>

#include "arena/common/model/game_record.hpp"

namespace congkak::arena {

/// A hole that a bot chose itself, after the assigned opening.
struct BotChoice {
  std::size_t step = 0;  ///< An index into GameRecord::log.
  Seat seat = Seat::south;
  int hole = 0;
};

/// One for each of the record's answers, in the same order. It reads only the log.
std::vector<BotChoice> bot_choices(const GameRecord& record);

}  // namespace congkak::arena
