#pragma once

#include <optional>
#include <string>

#include "arena/common/model/game_record.hpp"
#include "arena/common/model/tournament_spec.hpp"

namespace congkak::arena {

/// Replays a game, and says what in its record cannot be true, if anything.
std::optional<std::string> audit(const GameRecord& game, const Rules& rules,
                                 Adjudication adjudicate);

}  // namespace congkak::arena
