#pragma once

#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "arena/games/referee/referee.hpp"
#include "arena/tournament/lottery.hpp"
#include "arena/tournament/plan.hpp"
#include "arena/tournament/standings/active_entries.hpp"

namespace congkak::arena {

/// The part of a run that follows one plan. A new one begins after a ruling, and in a league when
/// a submission arrives.
struct Segment {
  Plan plan;
  ActiveEntries bots;                ///< In the order that game keys number them.
  std::unique_ptr<Database> reader;  ///< The connection behind `stored`, for the machine's threads.
  StoredGames stored;                ///< These games are not played again.
  std::unique_ptr<Schedule> schedule;
};

/// What the machine has handed back since the driver last collected it.
struct FinishedGames {
  std::vector<GameRecord> games;
  std::vector<std::string> warnings;
  std::optional<std::int64_t> planned;  ///< This and `status` are the schedule's, at that moment.
  std::string status;
  bool last = false;         ///< The machine has ended.
  bool exhausted = false;    ///< The schedule has run out, with every game finished.
  std::exception_ptr error;  ///< What it threw, if anything.
};

/// Hands a segment's games to the machine (machine.hpp), and their records to the driver. Any
/// thread may call it. It guards the schedule, which therefore needs no lock of its own.
class GameQueue {
 public:
  GameQueue(const Segment& segment, std::stop_token stop);

  // For the machine.

  /// The bots, in the order that game keys number them.
  const std::vector<const PlannedEntry*>& bots() const { return bots_; }
  /// Reserves up to `most` games between two bots. Waits if the next game depends on one that is in
  /// play. Returns none when play is over.
  std::vector<GameKey> take(std::size_t most);
  /// Reserves more games between the bots of `like`, if those are next. Never waits.
  std::vector<GameKey> take_more(const GameKey& like, std::size_t most);
  /// Describes a reserved game, with its own seeds but not the tournament's. Call it once for each
  /// game, as late as possible: a tune's options come from the results that are in by then.
  GameSetup begin_game(const GameKey& key);
  /// Returns false if the queue is closed. The other reserved games then need not be played.
  bool finish_game(GameRecord game);
  void warn(std::string warning);

  // For the driver.

  /// Waits for `longest`, or until there are enough games for a commit or the machine ends.
  FinishedGames collect(std::chrono::milliseconds longest);
  /// Hands out no more games.
  void close();
  void machine_ended(std::exception_ptr error);

 private:
  std::vector<GameKey> take_of_pairing(std::optional<GameKey> like, std::size_t most);
  bool has_backlog() const;

  const Conditions& conditions_;
  Lottery lottery_;
  std::vector<const PlannedEntry*> bots_;
  Schedule& schedule_;
  const StoredGames& stored_;
  std::stop_token stop_;
  std::mutex mutex_;
  std::condition_variable can_take_;
  std::condition_variable can_collect_;
  std::optional<GameKey> held_;  ///< From the schedule, but of another pairing than was wanted.
  std::int64_t in_play_ = 0;
  std::vector<GameRecord> finished_;
  std::vector<std::string> warnings_;
  bool has_ended_ = false;
  bool closed_ = false;
  bool exhausted_ = false;
  std::exception_ptr error_;
};

}  // namespace congkak::arena
