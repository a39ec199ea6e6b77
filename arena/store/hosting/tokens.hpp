#pragma once

#include <optional>
#include <string>

#include "arena/store/database.hpp"

namespace congkak::arena {

/// Only a token's SHA-256 is stored. The organiser's is that of the team with an empty name.

/// Within the caller's transaction: stores the team, and gives it a token in place of any other.
std::string issue_token(const Database& database, const std::string& contest,
                        const std::string& team);
bool has_token(const Database& database, const std::string& contest, const std::string& team);

std::string token_hash(const std::string& token);
std::optional<std::string> token_holder(const Database& database, const std::string& contest,
                                        const std::string& hash);

}  // namespace congkak::arena
