#pragma once

#include <functional>
#include <memory>
#include <stop_token>

#include "arena/tournament/game_factory.hpp"
#include "arena/tournament/game_queue.hpp"
#include "arena/tournament/observer.hpp"

namespace congkak::arena {

/// The part of a run during which its entries stay the same. Another begins after a ruling, and in
/// a league when submissions arrive.
class RunSegment {
 public:
  RunSegment(const Database& database, const Plan& plan, StoredTournament tournament,
             RunProgress& progress);

  /// Plays and stores games until the tournament is over, a stop is requested, a ruling is made, or
  /// `entries_changed` says so. Then stores the ratings. Returns whether the tournament is over.
  bool play(const std::stop_token& stop, RunObserver& observer,
            const std::function<bool()>& entries_changed);

 private:
  bool play_games(const std::stop_token& stop, RunObserver& observer,
                  const std::function<bool()>& entries_changed);
  bool has_new_ruling() const;
  void store(const FinishedGames& finished);

  const Database& database_;
  const Plan& plan_;
  StoredTournament tournament_;
  RunProgress& progress_;
  ActiveEntries active_;
  std::unique_ptr<Database> reader_;  ///< For the workers to look up stored games.
  StoredGames stored_;
  std::unique_ptr<Schedule> schedule_;
  GameFactory factory_;
};

}  // namespace congkak::arena
