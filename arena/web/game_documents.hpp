#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "arena/common/arguments.hpp"
#include "arena/reports/output/value.hpp"
#include "arena/store/game_pages.hpp"
#include "arena/web/redaction.hpp"

/// The JSON that the pages show of single games. None of it grows with the database.
namespace congkak::arena {

/// What `fault=own` and `status=rated` ask of a list of games. Throws InputError.
BotScope scope_in(const Arguments& query);

/// Each option of docs/rules.md with its value as text, so that a page can put them into words.
Value rule_options(const Rules& rules);

/// As `congkak games` prints them.
Value::List game_summaries(const Database& database, std::span<const std::int64_t> ids);

/// What `congkak show` prints, with the start, the frames and the verdicts. Throws HttpError if the
/// game is missing or damaged.
Value replay_document(const Database& database, std::int64_t id, const SeesOutput& sees = {});

/// How long a bot's answers took in its newest games.
Value time_use(const Database& database, const std::string& bot);

/// A bot's newest faults, with what it printed.
Value::List recent_faults(const Database& database, const std::string& bot, const SeesOutput& sees);

}  // namespace congkak::arena
