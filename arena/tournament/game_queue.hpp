#pragma once

#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "arena/common/model/game_record.hpp"
#include "arena/formats/schedule.hpp"

namespace congkak::arena {

/// The games that the workers have finished since they were last collected.
struct FinishedGames {
  std::vector<GameRecord> games;
  std::optional<std::int64_t> planned;  ///< Like `status`, the schedule's when collected.
  std::string status;
  bool last = false;         ///< Every worker has ended.
  std::exception_ptr error;  ///< The first that ended a worker.
};

/// Hands the schedule's games to the workers, and their records to the thread that stores them. It
/// is all that those threads share.
class GameQueue {
 public:
  /// Games that `stored` finds are not handed out.
  GameQueue(Schedule& schedule, const StoredGames& stored, int workers, std::stop_token stop);

  // For the workers.

  /// Up to `most` games of one pairing. Waits if need be; none means that the worker is done.
  std::vector<GameKey> take(std::size_t most);
  /// More of the pairing of `like`, if they are next in the schedule. Never waits.
  std::vector<GameKey> take_more(const GameKey& like, std::size_t most);
  /// Returns whether to play on.
  bool finish_game(GameRecord game);
  void worker_ended(std::exception_ptr error);

  // For the thread that stores.

  /// Waits for `longest`, or until there are enough games for a commit or no workers.
  FinishedGames collect(std::chrono::milliseconds longest);
  /// Hands out no more games.
  void close();
  /// Whether the schedule ran out, with every game finished.
  bool is_exhausted();

 private:
  std::vector<GameKey> take_of_pairing(std::optional<GameKey> like, std::size_t most);
  bool has_backlog() const;

  Schedule& schedule_;
  const StoredGames& stored_;
  std::stop_token stop_;
  std::mutex mutex_;
  std::condition_variable can_take_;
  std::condition_variable can_collect_;
  std::optional<GameKey> held_;  ///< From the schedule, but of another pairing than was wanted.
  std::int64_t in_play_ = 0;
  std::vector<GameRecord> finished_;
  int workers_;
  bool closed_ = false;
  bool exhausted_ = false;
  std::exception_ptr error_;
};

}  // namespace congkak::arena
