#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/ratings/ratings.hpp"
#include "arena/store/ratings.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {

/// The totals and ratings of stored games. Bots in `tally` and `ratings` are indexes into
/// `entries`.
struct Standings {
  std::vector<Entry> entries;
  /// Of a ladder: the versions that no longer play, newest first. In the tally they follow
  /// `entries`.
  std::vector<Entry> earlier;
  Tally tally;
  Ratings ratings;
  std::vector<std::string> tournaments;  ///< The tournaments whose games are counted.
  bool has_openings = false;             ///< All of them assign openings.

  /// Best first.
  std::vector<RatingRow> rows() const;
  /// Its name, with its version and time where another entry has the same name.
  std::string label(int bot) const;
};

Standings standings_of(const Database& database, const StoredTournament& tournament);
/// Stores them within the caller's transaction.
void store_standings(const Database& database, const StoredTournament& tournament,
                     const Standings& standings);

/// The line of a version with these totals and this rating. It has no rank yet.
RatingRow rating_row(std::int64_t version, const Totals& totals, const Rating& rating);

/// Over every tournament with the rules, time and scoring of this one. A version is rated
/// separately for each time control that it played under.
Standings pooled_standings(const Database& database, const StoredTournament& tournament);

/// The latest of the tournaments that pooled_standings() rates together with this one. The pooled
/// ratings use its anchor.
StoredTournament latest_alike(const Database& database, const StoredTournament& tournament);

/// Computes the tournament's ratings again, and stores them within the caller's transaction.
void refresh_ratings(const Database& database, const StoredTournament& tournament);

/// refresh_ratings() and update_completion() in one transaction. Returns whether it is finished.
bool settle(const Database& database, std::int64_t tournament);

}  // namespace congkak::arena
