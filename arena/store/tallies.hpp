#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "arena/ratings/series.hpp"
#include "arena/ratings/tally.hpp"
#include "arena/store/outcomes.hpp"

namespace congkak::arena {

/// The games of these tournaments among `bots` entries, from the summaries where they are up to
/// date. The tally also gets a sample of the openings of the sources that share them.
Tally load_tally(const Database& database, std::span<const OutcomeSource> sources, int bots,
                 Scoring scoring);
/// The same, from every game.
Tally scan_tally(const Database& database, std::span<const OutcomeSource> sources, int bots,
                 Scoring scoring);

/// Each series among the source's entries, with the key of its first game. The tournament must be
/// is_summed().
void for_each_series(const Database& database, const OutcomeSource& source,
                     const std::function<void(const GameKey&, const Series&)>& visit);

}  // namespace congkak::arena
