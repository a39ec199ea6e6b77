#pragma once

#include <atomic>
#include <deque>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "arena/games/bot.hpp"
#include "arena/games/referee/referee.hpp"
#include "arena/processes/program/locate.hpp"

namespace congkak::arena {

struct PackedBot;

/// A bot of one run, with all that any machine needs to play it.
struct Contestant {
  Bot bot;
  LocatedProgram located;
  bool is_submission = false;

  // These are worked out when a worker first needs them.
  std::mutex packing;
  std::shared_ptr<const PackedBot> packed;
  std::once_flag start_is_tried;
  std::atomic<std::optional<bool>> starts_here{std::nullopt};
  std::jthread trying_start;
};

/// Says whether a machine would play games between the two bots of a key.
using PairingFilter = std::function<bool(const GameKey&)>;

/// The games of one run, as the machines see them. Any thread may call it.
///
/// Games are taken, finished and given back in whole pairs. A pair has only one game if the other
/// is stored already.
class GameFeed {
 public:
  virtual ~GameFeed() = default;

  /// Reserves about `most` games between two bots, which are those of `like` if that is given. It
  /// never waits. If it has none, it calls `announce_games` once it has.
  virtual std::vector<GameKey> take(std::size_t most, const std::optional<GameKey>& like) = 0;
  /// Like take(), but it passes over the pairings that `is_wanted` refuses, and gives only one
  /// pair.
  virtual std::vector<GameKey> take_wanted(const PairingFilter& /*is_wanted*/) { return {}; }
  virtual bool has_games() = 0;
  /// Whether its next pair should go before those of other runs.
  virtual bool is_urgent() = 0;

  /// The bot with this index in game keys. It may take a while the first time, and may throw.
  virtual Contestant& bot(int index) = 0;
  /// Describes a reserved game, with its own seeds but not the tournament's. Call it as late as
  /// possible: a tune's options come from the results that are in by then.
  virtual GameSetup begin_game(const GameKey& key) = 0;
  virtual void finish_games(std::vector<GameRecord> games) = 0;
  /// For reserved games that were not finished. They are the next to be taken.
  virtual void give_back(const std::vector<GameKey>& keys) = 0;

  virtual void warn(std::string warning) = 0;
  /// Trouble that is not a bot's fault has stopped the pairing of `game`. Its games are given back
  /// next.
  virtual void fail(std::exception_ptr error, const GameKey& game) = 0;

  std::function<void()> announce_games = [] {};
};

inline bool are_one_pairing(const GameKey& one, const GameKey& other) {
  return one.first == other.first && one.second == other.second;
}

inline bool are_one_pair(const GameKey& one, const GameKey& other) {
  return are_one_pairing(one, other) && one.round == other.round &&
         (one.number ^ 1) == other.number;
}

/// Moves the pair that begins at this place in `from` to the end of `to`.
inline void move_pair(std::deque<GameKey>& from, std::vector<GameKey>& to,
                      std::ptrdiff_t place = 0) {
  const auto begin = from.begin() + place;
  const auto end = begin + (from.end() - begin > 1 && are_one_pair(begin[0], begin[1]) ? 2 : 1);
  to.insert(to.end(), begin, end);
  from.erase(begin, end);
}

}  // namespace congkak::arena
