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
  delete_token(database, holder);
  database
      .query("INSERT INTO token (hash, contest_id, team_id, staff) VALUES (?, ?, ?, ?)",
             token_hash(token), holder.contest, holder.team, holder.staff)
      .run();
  return token;
}

void delete_token(const Database& database, const TokenHolder& holder) {
  database
      .query("DELETE FROM token WHERE contest_id = ? AND team_id IS ? AND staff IS ?",
             holder.contest, holder.team, holder.staff)
      .run();
}

std::vector<std::string> staff_names(const Database& database, const std::string& contest) {
  return database.list<std::string>(
      "SELECT staff FROM token WHERE contest_id = ? AND staff NOT NULL ORDER BY staff",
      find_contest(database, contest));
}

std::optional<TokenHolder> find_token_holder(const Database& database, std::int64_t contest,
                                             const std::string& token) {
  Query row = database.query("SELECT * FROM token WHERE contest_id = ? AND hash = ?", contest,
                             token_hash(token));
  if (!row.next()) return std::nullopt;
  return TokenHolder{contest, row.maybe<std::int64_t>("team_id"), row.maybe<std::string>("staff")};
}

}  // namespace congkak::arena
