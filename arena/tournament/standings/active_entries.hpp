#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "arena/formats/format.hpp"
#include "arena/store/outcomes.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {

/// The entries that a tournament's schedule pairs, in seeding order; game keys index them. In a
/// Swiss or a knockout a disqualified bot keeps its place, and loses every game without playing.
struct ActiveEntries {
  std::vector<Entry> entries;
  std::vector<std::string> names;
  std::vector<std::int64_t> version_ids;

  ActiveEntries(const FormatSpec& format, const std::vector<Entry>& all_entries);

  void add(const Entry& entry);
  EntryIndex index() const;
  Lineup lineup(const StoredTournament& tournament) const;
};

/// Whether a bot may meet one opening in several pairs, other than by chance.
bool shares_openings(const StoredTournament& tournament);

/// Finds the stored games among these entries. A game of a disqualified bot comes back as a
/// walkover, whatever is stored. `active` must outlive the result.
StoredGames stored_games(const Database& database, std::int64_t tournament,
                         const ActiveEntries& active);

/// Marks the tournament as finished if its schedule lacks no game, and otherwise as unfinished.
/// Returns whether it is finished.
bool update_completion(const Database& database, const StoredTournament& tournament);

/// How many of the games that the lineup is to play, in this shard if there is one, are stored.
std::int64_t count_stored(const Database& database, const OutcomeSource& source,
                          const Lineup& lineup, const std::optional<Shard>& only);

}  // namespace congkak::arena
