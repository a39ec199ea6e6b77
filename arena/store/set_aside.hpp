#pragma once

#include <cstdint>
#include <functional>

#include "arena/common/model/outcome.hpp"
#include "arena/store/outcomes.hpp"

namespace congkak::arena {

/// In a Swiss or a knockout, a ruling can change the later rounds. The stored games that the
/// schedule then no longer asks for are set aside: their `voided` is -1, so that, like void games,
/// they count nowhere. But the schedule still finds them, and they count again if it asks for them
/// again.
///
/// `wanted` is given the first game of each stored series among the source's entries, and returns
/// how many of its games count. Call this within a transaction, before refresh_summaries().
void set_games_aside(const Database& database, const OutcomeSource& source,
                     const std::function<std::int64_t(const GameKey&)>& wanted);

}  // namespace congkak::arena
