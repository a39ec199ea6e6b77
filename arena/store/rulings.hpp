#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "arena/store/tournaments.hpp"

/// An organiser's rulings. They mark entries and games, and delete nothing. Each works within the
/// caller's transaction, and throws InputError if it does not apply.
namespace congkak::arena {

/// A ruling of a contest. Versions are numbers of the bot.
struct StoredRuling {
  std::int64_t id = 0;
  std::string kind;        ///< `disqualify`, `replace` or `void`.
  std::string stage;       ///< Where it was made, such as `cup/final`; empty for the whole contest.
  std::string tournament;  ///< What that is called now; empty if it was deleted.
  std::string bot;
  std::optional<int> version;
  std::optional<int> new_version;
  std::optional<int> earlier_choice;  ///< The team's, before a replacement in the whole contest.
  std::optional<std::int64_t> game;   ///< The first that it made void.
  std::optional<std::int64_t> games;
  std::string note;
  std::int64_t made = 0;  ///< Unix times.
  std::optional<std::int64_t> undone;

  /// Whether the stage's present tournament is the one that it was made in.
  bool is_in_present_stage() const { return !stage.empty() && tournament == stage; }
};

/// Oldest first, with those that were undone.
std::vector<StoredRuling> contest_rulings(const Database& database, const std::string& contest);

/// Those of one kind that have not been undone, oldest first.
std::vector<StoredRuling> standing_rulings(const Database& database, const std::string& contest,
                                           const std::string& kind);

/// Stores a ruling for the whole contest from the kind, bot, versions, earlier choice and note.
void store_contest_ruling(const Database& database, const std::string& contest,
                          const StoredRuling& ruling);

/// Changes only the ruling itself.
void mark_undone(const Database& database, std::int64_t ruling, const std::string& note);

/// Makes the bot's entries in the contest's ladder and stages agree with its disqualifications.
/// Returns the names of the tournaments that changed.
std::vector<std::string> update_disqualified_entries(const Database& database,
                                                     const std::string& contest,
                                                     const std::string& bot);

/// Renames a stage or a ladder, so that the next run starts it afresh. It keeps its games and
/// rulings, but is no longer public, pooled or graded. Returns its new name.
std::string set_aside(const Database& database, const StoredTournament& tournament);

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
