#include "arena/store/hosting/tokens.hpp"

#include "arena/common/hash.hpp"

namespace congkak::arena {

std::string token_hash(const std::string& token) {
  Sha256 hash;
  hash.add(token);
  return to_hex(hash.finish());
}

std::string issue_token(const Database& database, const std::string& contest,
                        const std::string& team) {
  std::string token = random_seed();
  if (!team.empty())
    database.query("INSERT OR IGNORE INTO team (contest, name) VALUES (?, ?)", contest, team).run();
  database
      .query("INSERT OR REPLACE INTO token (contest, team, hash) VALUES (?, ?, ?)", contest, team,
             token_hash(token))
      .run();
  return token;
}

bool has_token(const Database& database, const std::string& contest, const std::string& team) {
  return database.number("SELECT 1 FROM token WHERE contest = ? AND team = ?", contest, team)
      .has_value();
}

std::optional<std::string> token_holder(const Database& database, const std::string& contest,
                                        const std::string& hash) {
  Query row =
      database.query("SELECT team FROM token WHERE contest = ? AND hash = ?", contest, hash);
  return row.next() ? std::optional(row.text(0)) : std::nullopt;
}

}  // namespace congkak::arena
