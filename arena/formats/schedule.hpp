#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "arena/common/model/outcome.hpp"
#include "arena/common/model/tournament_spec.hpp"
#include "arena/formats/stored_games.hpp"

namespace congkak::arena {

/// What a schedule is made from. Game keys and places refer to a bot by its index in `names`.
struct Lineup {
  FormatSpec format;
  std::vector<std::string> names;  ///< In the order of seeding.
  Scoring scoring = Scoring::games;
  std::set<int> disqualified;  ///< Only a format that is played in rounds has any.
  /// Whether a bot may meet one opening in several pairs. More games then cannot narrow every
  /// error.
  bool shares_openings = false;
  /// What to print for a bot that has an alias or a new name. The order of `names` decides game
  /// keys.
  std::map<int, std::string> aliases;

  const std::string& shown_name(int bot) const {
    return aliases.contains(bot) ? aliases.at(bot) : names[bot];
  }
};

/// Says which game is next. Keys are computed as they are asked for, never listed in memory.
///
/// A tournament resumes by starting its schedule afresh, and taking its games through
/// next_missing(), which answers from the store where it can.
class Schedule {
 public:
  virtual ~Schedule() = default;

  /// The next game to start. If it returns nothing while games are in play, it waits for their
  /// outcomes. If it returns nothing with no game in play, the tournament is over.
  virtual std::optional<GameKey> next() = 0;
  /// The outcome of a game from next(). They come in any order.
  virtual void record(const Outcome& outcome) = 0;

  /// Called before record(), with how long the game kept a core. Stored games have no time.
  virtual void charge(const GameKey& /*key*/, std::chrono::microseconds /*time*/) {}

  /// Whether next() would give a pair that somebody is waiting to see, such as a newcomer's first.
  /// It is then played before the games of this run and of any other.
  virtual bool is_urgent() const { return false; }

  /// A shortcut for resuming. Called when next() has returned the first game of a stored series. A
  /// schedule that can count the stored games all at once does so and returns true; they then get
  /// no record().
  virtual bool skip(const GameKey& /*first*/, const Series& /*series*/) { return false; }

  /// Called before the first next(). A schedule whose choices depend on timing, such as a league's,
  /// cannot make the same ones again, so it reads the stored games here. `stored` outlives the
  /// schedule.
  virtual void resume(const StoredGames& /*stored*/) {}
  /// The games in all, stored ones included, as far as they can be foreseen.
  virtual std::optional<std::int64_t> planned() const = 0;
  /// For a schedule whose games are all known beforehand: whether these two bots play each other.
  virtual bool meets(int /*one*/, int /*other*/) const { return true; }

  /// Options for the bots in this game alone. Called once for each game, as it begins.
  virtual PerSeat<BotOptions> options_of(const GameKey& /*key*/) { return {}; }

  /// A few words for the progress line, such as "round 3 of 7" or the LLR.
  virtual std::string status() const { return {}; }
  /// Why the tournament ended, such as "H1 accepted". Empty if it simply played all its games.
  virtual std::string conclusion() const { return {}; }
};

/// Like Schedule::next(), but passes over the stored games, after giving them to the schedule.
std::optional<GameKey> next_missing(Schedule& schedule, const StoredGames& stored,
                                    const std::stop_token& stop = {});

}  // namespace congkak::arena
