#include "arena/store/hosting/tokens.hpp"

#include "arena/common/hash.hpp"
#include "arena/store/contests.hpp"

namespace congkak::arena {

std::string token_hash(const std::string& token) {
  Sha256 hash;
  hash.add(token);
  return to_hex(hash.finish());
}

std::string issue_token(const Database& database, const TokenHolder& holder) {
  std::string token = random_seed();
  database
      .query("DELETE FROM token WHERE contest_id = ? AND team_id IS ?", holder.contest, holder.team)
      .run();
  database
      .query("INSERT INTO token (hash, contest_id, team_id) VALUES (?, ?, ?)", token_hash(token),
             holder.contest, holder.team)
      .run();
  return token;
}

bool has_organiser_token(const Database& database, const std::string& contest) {
  return database
      .number("SELECT 1 FROM token WHERE contest_id = ? AND team_id IS NULL",
              find_contest(database, contest))
      .has_value();
}

std::optional<TokenHolder> find_token_holder(const Database& database, std::int64_t contest,
                                             const std::string& token) {
  Query row = database.query("SELECT team_id FROM token WHERE contest_id = ? AND hash = ?", contest,
                             token_hash(token));
  if (!row.next()) return std::nullopt;
  return TokenHolder{contest, row.maybe<std::int64_t>("team_id")};
}

}  // namespace congkak::arena
