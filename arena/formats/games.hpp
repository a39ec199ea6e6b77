#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arena/formats/schedule.hpp"

/// What the formats share in handing out games and taking their outcomes back.
namespace congkak::arena {

/// The key of the first game between two bots, which may be given in either order.
GameKey first_game(const std::vector<std::string>& names, int one, int other, int round = 0);

/// Runs of consecutive games that wait to be started.
class PendingGames {
 public:
  void push(const GameKey& first, std::int64_t games);
  std::optional<GameKey> pop();
  /// Drops the rest of the run that pop() has begun.
  void drop_run() { runs_.pop_front(); }
  bool empty() const { return runs_.empty(); }

 private:
  struct Run {
    GameKey next;
    std::int64_t end = 0;
  };

  std::deque<Run> runs_;
};

/// Holds each outcome until the other game of its pair comes in.
class PairJoiner {
 public:
  /// The partner of `game`, or nothing if `game` now waits for it.
  std::optional<Outcome> join(const Outcome& game);

 private:
  std::map<GameKey, Outcome> waiting_;
};

/// Takes a schedule with a bounded number of games as far as the stored outcomes go. Returns how
/// many games it asks for in each series, by the key of the series' first game.
std::map<GameKey, std::int64_t> replay_stored(Schedule& schedule, const StoredGames& stored);

}  // namespace congkak::arena
