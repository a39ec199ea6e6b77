#include "arena/store/hosting/challenges.hpp"

#include "arena/store/contests.hpp"

namespace congkak::arena {
namespace {

template <typename... Values>
std::vector<Challenge> challenges_where(const Database& database, const std::string& condition,
                                        const Values&... values) {
  Query row = database.query(R"sql(
      SELECT c.id, team_id, version, opponent, games, asked, state, problem
      FROM challenge c CROSS JOIN team t ON t.id = c.team_id WHERE )sql" +
                                 condition,
                             values...);
  std::vector<Challenge> challenges;
  while (row.next()) {
    challenges.push_back({.id = row.integer("id"),
                          .team = row.integer("team_id"),
                          .version = row.small("version"),
                          .opponent = row.text("opponent"),
                          .games = row.integer("games"),
                          .asked = row.integer("asked"),
                          .state = row.text("state"),
                          .problem = row.text("problem")});
  }
  return challenges;
}

}  // namespace

std::int64_t queue_challenge(const Database& database, const Challenge& challenge) {
  database
      .query(R"sql(
      INSERT INTO challenge (team_id, version, opponent, games, asked) VALUES (?, ?, ?, ?, ?))sql",
             challenge.team, challenge.version, challenge.opponent, challenge.games,
             challenge.asked)
      .run();
  return database.last_insert_id();
}

std::optional<Challenge> find_challenge(const Database& database, const std::string& contest,
                                        std::int64_t id) {
  const auto found = challenges_where(database, "contest_id = ? AND c.id = ?",
                                      find_contest(database, contest), id);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<Challenge> challenges_of(const Database& database, std::int64_t team,
                                     std::int64_t since) {
  return challenges_where(database, "team_id = ? AND asked >= ? ORDER BY c.id DESC", team, since);
}

std::vector<Challenge> waiting_challenges(const Database& database, const std::string& contest) {
  return challenges_where(database, R"sql(
      contest_id = ? AND state != 'done'
      ORDER BY row_number() OVER (PARTITION BY team_id ORDER BY c.id),
        (SELECT max(id) FROM challenge WHERE team_id = t.id AND state = 'done'), c.id)sql",
                          find_contest(database, contest));
}

void begin_challenge(const Database& database, std::int64_t id) {
  database.query("UPDATE challenge SET state = 'playing' WHERE id = ?", id).run();
}

void end_challenge(const Database& database, const Challenge& challenge,
                   const std::string& transcript) {
  Transaction transaction(database);
  database
      .query(R"sql(
      UPDATE challenge SET state = 'done', problem = nullif(?, ''), transcript = ?
      WHERE id = ?)sql",
             challenge.problem, transcript, challenge.id)
      .run();
  database
      .query(R"sql(
      UPDATE challenge SET transcript = NULL WHERE id = (
        SELECT id FROM challenge WHERE team_id = ? AND state = 'done'
        ORDER BY id DESC LIMIT 1 OFFSET 10))sql",
             challenge.team)
      .run();
  transaction.commit();
}

std::optional<std::string> challenge_transcript(const Database& database, std::int64_t id) {
  Query row = database.query("SELECT transcript FROM challenge WHERE id = ?", id);
  return row.next() ? row.maybe<std::string>("transcript") : std::nullopt;
}

}  // namespace congkak::arena
