#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "arena/store/slice.hpp"
#include "arena/store/versions.hpp"

/// Small questions that the web pages ask often.
namespace congkak::arena {

struct TournamentName {
  std::int64_t id = 0;
  std::string name;
};

/// The one that ran last comes first. Of the challenges, it has only the ten newest.
std::vector<TournamentName> tournament_names(const Database& database);
std::optional<TournamentName> find_tournament_name(const Database& database,
                                                   const std::string& name);
/// Sorted.
std::vector<std::string> bot_names(const Database& database, const Slice& slice = {});
/// The same, together with the refused_names().
std::vector<std::string> entrant_names(const Database& database, const Slice& slice = {});

/// Those who have only had uploads refused, and so have no version. Sorted.
std::vector<std::string> refused_names(const Database& database);

/// The version must exist.
BotVersion version_of(const Database& database, const std::string& bot, int number);
/// Those in which the bot is rated, in the order of tournament_names().
std::vector<TournamentName> tournaments_rating(const Database& database, const std::string& bot);

struct UnratedEntry {
  std::string tournament;
  int version = 0;
  std::string status;  ///< As in the view `entries`.
};

/// Where a version of the bot was disqualified, replaced or removed.
std::vector<UnratedEntry> unrated_entries_of(const Database& database, const std::string& bot);

bool has_bot(const Database& database, const std::string& name);
bool has_game(const Database& database, std::int64_t id);

/// Changes whenever the tournament's standings or state may have. It contains the secret seed, so
/// it must not be published.
std::string tournament_stamp(const Database& database, std::int64_t tournament);

}  // namespace congkak::arena
