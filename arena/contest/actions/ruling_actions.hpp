#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "arena/common/model/bot_spec.hpp"
#include "arena/common/model/contest_spec.hpp"
#include "arena/store/games.hpp"
#include "arena/store/versions.hpp"

namespace congkak::arena {

/// An organiser's rulings, in a contest or in any other tournament. Each stores the ruling and the
/// new ratings in one transaction, and throws InputError if it does not apply.

struct Ruling {
  std::string tournament;  ///< Empty for the whole of `contest`.
  std::string note;
  bool undo = false;                     ///< Takes an earlier ruling of the same kind back.
  const ContestSpec* contest = nullptr;  ///< If its file was given.
};

struct RulingResult {
  std::string done;      ///< A sentence, such as `Blue is disqualified in 'cup'.`
  std::string note;      ///< What else the organiser should know, in sentences; may be empty.
  bool finished = true;  ///< No game must be played because of the ruling.
};

/// Undone for a whole contest, it takes back all of the team's disqualifications there.
RulingResult rule_disqualified(const Database& database, const Ruling& ruling,
                               const std::string& bot);

/// Puts in `bot`'s version, or without a number its latest submission. `edited`, if given, is a bot
/// that a config starts by a command, as its files are now.
///
/// For a whole contest or its ladder, the version becomes the team's final one.
RulingResult rule_replaced(const Database& database, const Ruling& ruling, const SubmissionRef& bot,
                           const std::optional<BotVersion>& edited = {});

/// Strikes out the games with these ids, or if there are none, all that fit `filter`. In a whole
/// contest, that makes one ruling for each tournament.
RulingResult rule_void(const Database& database, const Ruling& ruling,
                       const std::set<std::int64_t>& ids, const GameFilter& filter = {});

/// Takes back one of contest_rulings().
RulingResult undo_ruling(const Database& database, const ContestSpec& contest, std::int64_t id,
                         const std::string& note);

/// The bot that `name` means: in a contest, first the bot of the team with that name or alias.
std::string bot_ruled_on(const Database& database, const ContestSpec* contest,
                         const std::string& name);

}  // namespace congkak::arena
