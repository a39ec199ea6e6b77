#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/games/asker.hpp"
#include "arena/store/games.hpp"
#include "arena/tournament/stored_setup.hpp"

namespace congkak::arena {

/// A request that a bot got in a stored game.
struct SentRequest {
  int step = 0;  ///< From 1, into GameRecord::log. A fault's step is the one after the last.
  Question question;
  int hole = 0;  ///< The answer, or 0 if the game ended by a fault at this step.
};

/// All that the bot in one seat of a stored game was told.
struct BotInput {
  /// Its seed is 0 if that is not known. It is missing if a bot did not start, since the game then
  /// never began.
  std::optional<protocol::GameStart> start;
  std::vector<SentRequest> requests;
  std::string end;  ///< The line `end`; empty if this bot had a fault.
};

/// Like load_game(), but it also checks the steps and the ending. Throws Failure if the game is
/// damaged.
StoredGame load_replayable_game(const Database& database, std::int64_t id,
                                const std::optional<std::string>& tournament = {});

/// The time control that each bot had.
PerSeat<TimeControl> stored_times(const StoredSetup& setup);

/// Plays a replayable game through a referee again. Clocks follow from the stored times of the
/// answers, which have three digits.
BotInput input_of(const StoredGame& game, const StoredSetup& setup, Seat seat,
                  const PerSeat<TimeControl>& time);

/// The protocol's lines, as a new process would get them: from the greeting to the request of its
/// fault, or else to `quit`.
std::string to_lines(const BotInput& input);

}  // namespace congkak::arena
