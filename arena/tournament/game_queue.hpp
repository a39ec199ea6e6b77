#pragma once

#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <stop_token>
#include <string>
#include <vector>

#include "arena/games/referee/referee.hpp"
#include "arena/machines/feed.hpp"
#include "arena/tournament/lottery.hpp"
#include "arena/tournament/plan.hpp"
#include "arena/tournament/standings/active_entries.hpp"

namespace congkak::arena {

/// The part of a run that follows one plan. A new one begins after a ruling, and in a league when
/// a submission arrives.
struct Segment {
  Plan plan;
  ActiveEntries bots;                ///< In the order that game keys number them.
  std::unique_ptr<Database> reader;  ///< The connection behind `stored`, for the pool's threads.
  StoredGames stored;                ///< These games are not played again.
  std::unique_ptr<Schedule> schedule;
  /// For the entries that the plan has not located: see LateAdmission.
  std::function<Launch(PlannedEntry&)> admit;

  /// The bot with this index in game keys.
  const PlannedEntry& planned(int bot) const { return plan.entries[bots.entries[bot].position]; }
};

/// What the machines have handed back since the driver last collected it.
struct FinishedGames {
  std::vector<GameRecord> games;
  std::vector<std::string> warnings;
  std::optional<std::int64_t> planned;  ///< This and `status` are the schedule's, at that moment.
  std::string status;
  bool last = false;         ///< No game is in play, and no more will be.
  bool exhausted = false;    ///< The schedule has run out, with every game finished.
  std::exception_ptr error;  ///< What has stopped the segment, if anything.
};

/// Hands a segment's games to the machines, and their records to the driver. It guards the
/// schedule, which therefore needs no lock of its own.
class GameQueue final : public GameFeed {
 public:
  GameQueue(const Segment& segment, std::stop_token stop);

  std::vector<GameKey> take(std::size_t most, const std::optional<GameKey>& like) override;
  std::vector<GameKey> take_wanted(const PairingFilter& is_wanted) override;
  bool has_games() override;
  bool is_urgent() override;
  Contestant& bot(int index) override;
  GameSetup begin_game(const GameKey& key) override;
  void finish_games(std::vector<GameRecord> games) override;
  void give_back(const std::vector<GameKey>& keys) override;
  void warn(std::string warning) override;
  /// Stops the whole run.
  void fail(std::exception_ptr error, const GameKey& game) override;

  /// Waits for `longest`, or until there are enough games for a commit or play has ended.
  FinishedGames collect(std::chrono::milliseconds longest);
  /// Calls `change` while no machine reads the segment. It may add bots, and change the schedule.
  /// Returns false if the queue is closed, so that no new game would be played.
  bool change_segment(const std::function<void()>& change);
  /// Hands out no more games.
  void close();

 private:
  /// Moves the schedule's next pair, if it has one, to `ready_`.
  void pull();
  /// Whether `ready_` has a pair that may be handed out. It pulls one if need be.
  bool can_give();
  bool has_ended() const { return closed_ && in_play_ == 0; }
  /// Unlocks after a change, and wakes the driver or the machines if that concerns them.
  void release(std::unique_lock<std::mutex>& lock);

  /// A bot is made ready under a lock of its own, since that may take long.
  struct Slot {
    std::mutex mutex;
    bool is_ready = false;
    Contestant contestant;
  };

  const Segment& segment_;
  std::shared_mutex bots_mutex_;  ///< For reading the segment's bots without `mutex_`.
  Lottery lottery_;
  Schedule& schedule_;
  const StoredGames& stored_;
  std::stop_token stop_;

  std::mutex contestants_mutex_;
  std::map<int, Slot> contestants_;

  std::mutex mutex_;
  std::condition_variable can_collect_;
  std::deque<GameKey> ready_;  ///< From the schedule, or given back.
  std::ptrdiff_t urgent_ = 0;  ///< How many at the front of `ready_` are urgent.
  std::int64_t in_play_ = 0;
  std::vector<GameRecord> finished_;
  std::vector<std::string> warnings_;
  bool is_awaited_ = false;  ///< A machine has asked in vain.
  bool closed_ = false;
  bool exhausted_ = false;
  std::exception_ptr error_;
};

}  // namespace congkak::arena
