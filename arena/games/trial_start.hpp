#pragma once

#include <optional>
#include <stop_token>

#include "arena/common/model/game_record.hpp"
#include "arena/common/model/time_control.hpp"
#include "arena/processes/launch.hpp"

namespace congkak::arena {

/// Starts a bot, and has it answer one request. Gives a fault only if the bot
/// exits instead: being slow or wrong is for its games to find out.
std::optional<Fault> try_start(const Launch& launch, const TimeControl& time,
                               const std::stop_token& stop);

/// Like try_start(), but a bot that does not say `ready` in time has failed too.
std::optional<Fault> try_start_in_time(const Launch& launch, const TimeControl& time,
                                       const std::stop_token& stop);

}  // namespace congkak::arena
