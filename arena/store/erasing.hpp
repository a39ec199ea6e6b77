#pragma once

#include <functional>
#include <string>
#include <vector>

#include "arena/store/teams.hpp"

/// The database's part in erasing a team. Its games stay.
namespace congkak::arena {

/// All that the database calls the bot's teams and their people, with the people's ids.
std::vector<std::string> personal_names(const Database& database, const std::string& bot);

/// The names of the tournaments that the bot has entered.
std::vector<std::string> tournaments_entered(const Database& database, const std::string& bot);

/// The ids of all games that the bot has played.
std::vector<std::int64_t> games_played_by(const Database& database, const std::string& bot);

/// Applies `rewrite` to each free text that could name the bot or its people, such as a ruling's
/// note or what an opponent printed.
void rewrite_free_texts(const Database& database, const std::string& bot,
                        const std::function<std::string(const std::string&)>& rewrite);

/// Deletes the bot's submissions and output, and its teams' uploads, people and tokens, and calls
/// them all `neutral`. `roster_names` are kept as hashes, so that a roster that still lists the
/// team does not bring it back. Returns the folders of the copies that nobody else has submitted.
std::vector<std::string> erase_stored_team(const Database& database, const StoredTeam& team,
                                           const std::string& neutral,
                                           const std::vector<std::string>& roster_names);

/// Outside any transaction. What was deleted stays in the file's free pages and in its log, until
/// this writes both anew. Throws Failure.
void wipe_deleted_data(const Database& database);

}  // namespace congkak::arena
