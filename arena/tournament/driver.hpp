#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

#include "arena/machines/pool.hpp"
#include "arena/store/run_lock.hpp"
#include "arena/tournament/game_queue.hpp"
#include "arena/tournament/observer.hpp"

namespace congkak::arena {

enum class NextStep : std::uint8_t {
  play_on,
  finish_games_in_play,  ///< The plan is out of date, but its games still count.
  drop_games_in_play,    ///< They may no longer count. Those just given were not stored either.
};

/// What the driver runs: a tournament or a tune. Only the driver's thread calls it.
class Job {
 public:
  virtual ~Job() = default;

  /// Checks everything, and writes nothing. `results` is null if there is no database yet.
  virtual Plan plan(const Database* results) = 0;
  /// Plans again, now that no other run can change the job, and stores that plan. Returns null if
  /// no game is left to play.
  virtual std::shared_ptr<const Segment> begin(const Database& results) = 0;
  /// Called several times a second, even without new games.
  virtual NextStep store(const Database& results, const Segment& segment,
                         const FinishedGames& finished) = 0;
  /// Called after store(), for a job whose bots can join a segment that is in play.
  virtual NextStep amend(const Database& /*results*/, GameQueue& /*queue*/) {
    return NextStep::play_on;
  }

  /// `ran_out` says that store() was given every game of the segment's schedule. Returns whether
  /// the job is finished; if not, the driver begins another segment.
  virtual bool end(const Database& /*results*/, const Segment& /*segment*/, bool ran_out) {
    return ran_out;
  }
};

/// For Job::store(). It calls `store_more` in the transaction of the games, if there are any. After
/// a new ruling it stores nothing and returns false, since the games may no longer be wanted.
bool store_unless_ruled(const Database& results, const StoredTournament& tournament,
                        const Segment& segment, const std::vector<GameRecord>& games,
                        const std::function<void()>& store_more);

/// A database, and the sole right to change one tournament or tune in it.
struct Run {
  std::unique_ptr<Database> database;
  std::optional<RunLock> lock;
  std::int64_t played = 0;
};

/// Runs a job: its schedule says which games are missing, the machines play them, and the job
/// stores them. After a stop or a pause, it returns with the job unfinished.
///
/// The job plans on the database read-only first, so bad input writes nothing. An empty
/// `database_path` gives a temporary database. If `pool` is null, the run has the machines of its
/// spec to itself. The process must ignore SIGPIPE.
Run drive(Job& job, const std::string& database_path, Pool* pool, const std::stop_token& stop,
          RunObserver& observer);

}  // namespace congkak::arena
