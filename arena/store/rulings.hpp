#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "arena/store/tournaments.hpp"

/// An organiser's rulings. They mark entries and games, and delete nothing. Each works within the
/// caller's transaction, and throws InputError if it does not apply.
namespace congkak::arena {

void disqualify(const Database& database, const StoredTournament& tournament,
                const std::string& bot, const std::string& note);
void undo_disqualify(const Database& database, const StoredTournament& tournament,
                     const std::string& bot, const std::string& note);

/// Puts `version` in the place of the version of that bot that plays now.
void replace_version(const Database& database, const StoredTournament& tournament,
                     const BotVersion& version, const std::string& note);
/// Returns the version that plays again.
BotVersion undo_replace(const Database& database, const StoredTournament& tournament,
                        const SubmissionRef& bot, const std::string& note);

/// Whether a ruling took this version out: by replacing it, or by undoing the replacement that
/// brought it in.
bool has_replacement_ruling(const Database& database, std::int64_t tournament,
                            std::int64_t version);

/// Of the bot's latest disqualification that stands, in any tournament of the contest.
std::string disqualification_note(const Database& database, const std::string& contest,
                                  const std::string& bot);

/// One ruling for all these games of one tournament, which are not void yet.
void void_games(const Database& database, std::span<const std::int64_t> games,
                const std::string& note);

struct Unvoided {
  std::vector<std::int64_t> games;
  std::vector<std::int64_t> replays;  ///< Played in their place meanwhile, and now void instead.
};
/// Takes back the rulings that made these games void, each with all its games.
Unvoided undo_void(const Database& database, std::span<const std::int64_t> games,
                   const std::string& note);

}  // namespace congkak::arena
