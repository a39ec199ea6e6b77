/// Sums of the games that are not void, kept beside them so that standings, resumes and fault
/// counts cost no more as games pile up: a Series for each pairing and round, and the OpeningGames
/// that tell repeats. They follow from the games, which are read instead while the sums are out of
/// date. All writing is within the caller's transaction.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "arena/common/model/outcome.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

/// Whether the summaries hold all the tournament's games as they are now.
bool is_summed(const Database& database, std::int64_t tournament);

/// Adds games that have just been stored, from the id `first_id` on. Their keys index
/// `version_ids`.
void add_to_summaries(const Database& database, std::int64_t tournament,
                      const std::vector<std::int64_t>& version_ids, std::vector<Outcome> games,
                      std::int64_t first_id);

/// Sums up again each pairing whose games were changed in any other way, such as by a ruling or a
/// merge.
void refresh_summaries(const Database& database, std::int64_t tournament);

/// A SELECT of what the table `fault_count` should hold for the games `g` that meet `condition`.
std::string fault_counts_sql(const std::string& condition);

}  // namespace congkak::arena
