#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "arena/store/database.hpp"
#include "arena/store/slice.hpp"

namespace congkak::arena {

/// One line of a tournament's standings.
struct RatingRow {
  std::int64_t version_id = 0;
  int rank = 0;  ///< Equal ratings share one.
  /// `elo`, `error`, `score` and `margin` are missing if there is no game to compute them from.
  std::optional<double> elo;
  std::optional<double> error;
  std::optional<double> score;
  std::optional<double> margin;
  std::int64_t games = 0;
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;
  std::int64_t faults = 0;
  std::optional<double> los;  ///< As in Rating.
  std::optional<int> group;   ///< From 1, among Ratings::groups.
  int bot = 0;                ///< Its index in the Standings; not stored.
};

/// Replaces the tournament's ratings, within the caller's transaction.
void store_ratings(const Database& database, std::int64_t tournament,
                   const std::vector<RatingRow>& rows);
/// Replaces one line of them, if it is there.
void update_rating(const Database& database, std::int64_t tournament, const RatingRow& row);
/// Leaves a line for each rated entry and for no other; or does so only for one version. A new line
/// has no games.
void match_ratings_to_entries(const Database& database, std::int64_t tournament,
                              std::optional<std::int64_t> version = {});

/// A version's rating on a ladder, whether it still plays or has been replaced.
struct VersionRating {
  std::int64_t version_id = 0;
  std::optional<double> elo;    ///< Without one, the version's stored rating is deleted.
  std::optional<double> error;  ///< Without one, the version keeps the error that it had.
  std::int64_t games = 0;
};

/// Within the caller's transaction.
void store_version_ratings(const Database& database, std::int64_t ladder,
                           const std::vector<VersionRating>& ratings);
std::optional<VersionRating> find_version_rating(const Database& database, std::int64_t ladder,
                                                 std::int64_t version);
/// Best first. The ranks follow from the ratings as they are now.
std::vector<RatingRow> load_ratings(const Database& database, std::int64_t tournament,
                                    const Slice& slice = {});
/// The line of the bot with this name.
std::optional<RatingRow> find_rating(const Database& database, std::int64_t tournament,
                                     const std::string& bot);
/// Whether it is a ladder of more than one page, whose stored ratings have all that its standings
/// show. The host keeps them up to date, so pages need not rate so many bots themselves.
bool is_large_ladder(const Database& database, std::int64_t tournament);

}  // namespace congkak::arena
