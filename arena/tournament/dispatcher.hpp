#pragma once

#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <vector>

#include "arena/model/game_record.hpp"
#include "arena/schedule/schedule.hpp"

namespace congkak::arena {

/// Stands between the schedule, the tables that play, and the thread that stores. It is all that
/// they share.
class Dispatcher {
 public:
  /// Games that `stored` finds are not handed out.
  Dispatcher(Schedule& schedule, OutcomeLookup stored, int tables);

  // For the tables.
  /// Up to `most` games of one pairing. Waits if need be; none means that the table is done.
  std::vector<GameKey> take(std::size_t most);
  /// More of the pairing of `like`, if they are next in the schedule. Never waits.
  std::vector<GameKey> take_more(const GameKey& like, std::size_t most);
  /// Returns whether to play on.
  bool hand_in(GameRecord game);
  void leave(std::exception_ptr error);

  // For the thread that stores.
  struct Harvest {
    std::vector<GameRecord> games;
    std::optional<std::int64_t> planned;
    std::string status;
    bool last = false;  ///< All tables have left.
    std::exception_ptr error;
  };
  /// Waits for `patience`, unless there is reason not to.
  Harvest harvest(std::chrono::milliseconds patience);
  /// Hands out no more games.
  void close();
  /// Whether the schedule ran out, with every game handed in.
  bool is_exhausted();

 private:
  std::optional<GameKey> next_missing();
  std::vector<GameKey> take_run(std::optional<GameKey> like, std::size_t most);
  bool has_backlog() const;

  Schedule& schedule_;
  OutcomeLookup stored_;
  std::mutex mutex_;
  std::condition_variable work_;
  std::condition_variable news_;
  std::optional<GameKey> held_;  ///< From the schedule, but of another pairing than was wanted.
  std::int64_t owed_ = 0;
  std::vector<GameRecord> finished_;
  int tables_;
  bool closed_ = false;
  bool exhausted_ = false;
  std::exception_ptr error_;
};

}  // namespace congkak::arena
