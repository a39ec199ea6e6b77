#include "arena/store/hosting/challenges.hpp"

namespace congkak::arena {

namespace {

template <typename... Values>
std::vector<Challenge> challenges_where(const Database& database, const std::string& condition,
                                        const Values&... values) {
  Query row = database.query(
      "SELECT id, team, version, opponent, games, asked, state, problem FROM challenge c WHERE " +
          condition,
      values...);
  std::vector<Challenge> challenges;
  while (row.next())
    challenges.push_back({row.integer(0), row.text(1), row.small(2), row.text(3), row.integer(4),
                          row.integer(5), row.text(6), row.text(7)});
  return challenges;
}

}  // namespace

std::int64_t queue_challenge(const Database& database, const std::string& contest,
                             const Challenge& challenge) {
  database
      .query(
          "INSERT INTO challenge (contest, team, version, opponent, games, asked) VALUES (?, ?, ?, "
          "?, ?, ?)",
          contest, challenge.team, challenge.version, challenge.opponent, challenge.games,
          challenge.asked)
      .run();
  return database.last_insert_id();
}

std::optional<Challenge> find_challenge(const Database& database, const std::string& contest,
                                        std::int64_t id) {
  const auto found = challenges_where(database, "contest = ? AND id = ?", contest, id);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<Challenge> challenges_of(const Database& database, const std::string& contest,
                                     const std::string& team, std::int64_t since) {
  return challenges_where(database, "contest = ? AND team = ? AND asked >= ? ORDER BY id DESC",
                          contest, team, since);
}

std::vector<Challenge> waiting_challenges(const Database& database, const std::string& contest) {
  return challenges_where(
      database,
      "contest = ?1 AND state != 'done' ORDER BY row_number() OVER (PARTITION BY team ORDER BY "
      "id), "
      "(SELECT max(id) FROM challenge WHERE contest = ?1 AND team = c.team AND state = 'done'), id",
      contest);
}

void begin_challenge(const Database& database, std::int64_t id) {
  database.query("UPDATE challenge SET state = 'playing' WHERE id = ?", id).run();
}

void end_challenge(const Database& database, const std::string& contest, const Challenge& challenge,
                   const std::string& transcript) {
  Transaction transaction(database);
  database
      .query(
          "UPDATE challenge SET state = 'done', problem = nullif(?, ''), transcript = ? WHERE id = "
          "?",
          challenge.problem, transcript, challenge.id)
      .run();
  database
      .query(
          "UPDATE challenge SET transcript = NULL WHERE id = (SELECT id FROM challenge WHERE "
          "contest = ? AND team = ? AND state = 'done' "
          "ORDER BY id DESC LIMIT 1 OFFSET 10)",
          contest, challenge.team)
      .run();
  transaction.commit();
}

std::optional<std::string> challenge_transcript(const Database& database, std::int64_t id) {
  Query row =
      database.query("SELECT transcript FROM challenge WHERE id = ? AND transcript NOT NULL", id);
  return row.next() ? std::optional(row.text(0)) : std::nullopt;
}

}  // namespace congkak::arena
