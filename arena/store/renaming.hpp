#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "arena/store/teams.hpp"

/// Teams and bots that change their names. The functions that write need the caller's transaction.
namespace congkak::arena {

/// What orders a bot among the others, and so decides the keys, seats and seeds of its games. It is
/// the bot's first name, so a new name changes no game. An erased bot may keep nothing of its name:
/// it notes which bot came just before it, and gets a key that directly follows that bot's.
std::string sort_key_of(const Database& database, const std::string& bot);

/// Differs after any bot has got a new name.
std::int64_t names_stamp(const Database& database);

/// Changes the name in every row that refers to the bot by it.
void rename_bot(const Database& database, const std::string& bot, const std::string& name);

/// Renames the team and its bot, and remembers the old name.
void store_team_name(const Database& database, const std::string& contest, const StoredTeam& team,
                     const std::string& name);

/// Only for a team that has handed in nothing.
void delete_empty_team(const Database& database, const StoredTeam& team);

std::vector<std::string> former_names_of(const Database& database, std::int64_t team);

/// The names that a contest's teams once had, and that none has now. A roster may still use them.
struct FormerNames {
  std::map<std::string, std::string> renamed;  ///< Each with the team's present name.
  std::set<std::string> erased;                ///< Each as its token_hash().

  bool is_erased(const std::string& name) const;
};

FormerNames load_former_names(const Database& database, const std::string& contest);

/// Lets a new team take the name that has this hash in FormerNames::erased.
void forget_erased_name(const Database& database, const std::string& contest,
                        const std::string& hash);

}  // namespace congkak::arena
