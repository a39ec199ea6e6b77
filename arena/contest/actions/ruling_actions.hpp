#pragma once

#include <optional>
#include <set>
#include <string>

#include "arena/common/model/bot_spec.hpp"
#include "arena/store/games.hpp"
#include "arena/store/versions.hpp"

namespace congkak::arena {

/// An organiser's rulings, in a contest or in any other tournament. Each stores the ruling and the
/// new ratings in one transaction, and throws InputError if it does not apply.

struct Ruling {
  std::string tournament;
  std::string note;
  bool undo = false;  ///< Takes an earlier ruling of the same kind back.
};

struct RulingResult {
  std::string done;       ///< In words, such as `Blue is disqualified`.
  bool finished = false;  ///< The tournament lacks no game.
};

RulingResult rule_disqualified(const Database& database, const Ruling& ruling,
                               const std::string& bot);

/// Puts in `bot`'s version, or without a number its latest submission. `edited`, if given, is a bot
/// that a config starts by a command, as its files are now.
RulingResult rule_replaced(const Database& database, const Ruling& ruling, const SubmissionRef& bot,
                           const std::optional<BotVersion>& edited = {});

/// Strikes out the games with these ids, or if there are none, all that fit `filter`.
RulingResult rule_void(const Database& database, const Ruling& ruling,
                       const std::set<std::int64_t>& ids, GameFilter filter = {});

/// The bot that `name` means: in a contest, first the bot of the team with that name or alias.
std::string bot_ruled_on(const Database& database, const std::optional<std::string>& contest,
                         const std::string& name);

}  // namespace congkak::arena
