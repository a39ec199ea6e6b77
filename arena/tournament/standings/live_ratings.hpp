#pragma once

#include <chrono>
#include <future>
#include <set>

#include "arena/tournament/standings/standings.hpp"

namespace congkak::arena {

/// Keeps the stored ratings of a ladder up to date while it plays. A version that has played is
/// rated again at once, from its own games. All ratings are fitted again on another thread, so
/// seldom that this takes a tenth of the time. Only one thread may call it.
class LiveRatings {
 public:
  /// The ladder need not have its entries.
  explicit LiveRatings(StoredTournament ladder) : ladder_(std::move(ladder)) {}

  /// The version has played games that are now stored, or has joined.
  void note_change(std::int64_t version);
  void note_change_of_all();

  /// Does what is due. Call it several times a second.
  void update(const Database& database);
  /// The same, but it also waits for a fit that is quick. Returns whether the stored ratings are
  /// now exact.
  bool settle(const Database& database);

 private:
  using Time = std::chrono::steady_clock;

  struct WholeFit {
    StoredTournament ladder;
    Standings standings;
    Time::duration took;
  };

  void rate_changed_versions(const Database& database);
  void store_fit(const Database& database);

  StoredTournament ladder_;
  std::set<std::int64_t> to_rate_;
  Time::time_point next_rating_;

  bool needs_fit_ = true;
  std::set<std::int64_t> changed_since_fit_;  ///< Since the latest one began.
  Time::duration fit_time_{};
  Time::time_point next_fit_;
  std::future<WholeFit> fit_;
};

}  // namespace congkak::arena
