#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "arena/common/model/game_record.hpp"
#include "arena/store/database.hpp"
#include "engine/rules/state.hpp"

namespace congkak::arena {

/// Adds games, within the caller's transaction. Their keys index `version_ids`. Returns the
/// id of the first; the others' count up from it.
std::int64_t store_games(const Database& database, std::int64_t tournament,
                         const std::vector<std::int64_t>& version_ids,
                         std::span<const GameRecord> games);

/// A row of the view `games`.
struct GameSummary {
  std::int64_t id = 0;
  std::string tournament;
  std::string rules;
  PerSeat<std::string> bots;
  PerSeat<int> versions;
  std::string result;
  std::string reason;
  PerSeat<int> homes;
  std::string status;  ///< `rated`, or why not: `void`, `removed`, `replaced`, `disqualified`.
  int round = 0;
  std::int64_t number = 0;
  std::string played;
  std::string moves;
  std::string position;  ///< Where `moves` start; empty for the start of a game.
  std::string machine;   ///< Empty if an older release played it.
};

struct GameFilter {
  std::optional<std::int64_t> id;
  std::optional<std::string> tournament;
  std::optional<std::string> bot;
  std::optional<std::string> opponent;  ///< This and the next two need `bot`.
  bool bot_won = false;
  bool bot_lost = false;
  std::optional<Result> result;
  std::optional<Reason> reason;
  bool faults_only = false;
  std::optional<bool> is_void;
  std::optional<std::int64_t> limit;
  std::optional<std::string> machine;
};

/// In the order in which they were stored.
void for_each_game(const Database& database, const GameFilter& filter,
                   const std::function<void(const GameSummary&)>& visit);

/// Throws InputError, naming the others, if no stored game was played on this machine.
void require_machine(const Database& database, const std::string& name);

/// Throws InputError if there is no such game, or none in the tournament that is given.
GameSummary load_summary(const Database& database, std::int64_t id,
                         const std::optional<std::string>& tournament = {});

struct StoredGame {
  GameSummary summary;
  Rules rules;
  GameRecord record;  ///< Its key's `first` and `second` mean nothing.

  /// The state after so many steps of its log. Throws ParseError if that is damaged.
  State state_after(std::size_t steps) const;
};

/// Throws as load_summary does, and ParseError if its log is damaged.
StoredGame load_game(const Database& database, std::int64_t id,
                     const std::optional<std::string>& tournament = {});

/// Reads the records of many games with statements that are prepared once.
class RecordReader {
 public:
  explicit RecordReader(const Database& database);
  /// Throws ParseError if the game is damaged.
  GameRecord read(std::int64_t id);

 private:
  Query game_;
  Query infos_;
  Query faults_;
};

}  // namespace congkak::arena
