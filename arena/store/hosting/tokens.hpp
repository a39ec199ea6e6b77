#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/store/database.hpp"

namespace congkak::arena {

/// The tokens that sign in to a contest's site. Only a token's SHA-256 is stored.

struct TokenHolder {
  std::int64_t contest = 0;
  std::optional<std::int64_t> team;  ///< Missing for a member of staff.
  std::optional<std::string> staff;  ///< Their name; missing for a team.
};

/// Within the caller's transaction. The holder's earlier token stops working.
std::string issue_token(const Database& database, const TokenHolder& holder);
void delete_token(const Database& database, const TokenHolder& holder);

/// The members of staff who have a token, by name.
std::vector<std::string> staff_names(const Database& database, const std::string& contest);

std::string token_hash(const std::string& token);
std::optional<TokenHolder> find_token_holder(const Database& database, std::int64_t contest,
                                             const std::string& token);

}  // namespace congkak::arena
