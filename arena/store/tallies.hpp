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

/// What a version has played on a ladder, by the id of the opponent's version, as it saw the games.
/// With `most`, only so many of the newest opponents on each side of its name.
std::map<std::int64_t, Pairing> pairings_of_version(const Database& database, std::int64_t ladder,
                                                    std::int64_t version, std::int64_t most = -1);

/// The games on a ladder among a few versions, which the tally numbers in this order.
Tally tally_among(const Database& database, std::int64_t ladder,
                  const std::vector<std::int64_t>& versions, Scoring scoring);

}  // namespace congkak::arena
