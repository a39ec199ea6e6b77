#include "arena/store/hosting/challenges.hpp"

#include "arena/store/contests.hpp"
#include "arena/store/stored_copies.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

template <typename... Values>
std::vector<Challenge> challenges_where(const Database& database, const std::string& condition,
                                        const Values&... values) {
  Query row = database.query(R"sql(
      SELECT c.id, team_id, is_trial, version, opponent, games, asked, state, problem
      FROM challenge c CROSS JOIN team t ON t.id = c.team_id WHERE )sql" +
                                 condition,
                             values...);
  std::vector<Challenge> challenges;
  while (row.next()) {
    challenges.push_back({.id = row.integer("id"),
                          .team = row.integer("team_id"),
                          .is_trial = row.flag("is_trial"),
                          .version = row.small("version"),
                          .opponent = row.text("opponent"),
                          .games = row.integer("games"),
                          .asked = row.integer("asked"),
                          .state = row.text("state"),
                          .problem = row.text("problem")});
  }
  return challenges;
}

/// `ended` is the challenge that has just ended.
void forget_old_output(const Database& database, std::int64_t ended) {
  database
      .query(R"sql(
      UPDATE challenge SET transcript = NULL, log = NULL WHERE id = (
        SELECT id FROM challenge
        WHERE team_id = (SELECT team_id FROM challenge WHERE id = ?) AND state = 'done'
        ORDER BY id DESC LIMIT 1 OFFSET 10))sql",
             ended)
      .run();
}

}  // namespace

std::optional<int> own_version_in(const std::string& opponent) {
  return opponent.starts_with('@') ? parse_number(opponent.substr(1)) : std::nullopt;
}

std::int64_t queue_challenge(const Database& database, const Challenge& challenge) {
  database
      .query(R"sql(
      INSERT INTO challenge (team_id, is_trial, version, opponent, games, asked, state)
      VALUES (?1, ?2, ?3, ?4, ?5, ?6, iif(?2, 'checking', 'queued')))sql",
             challenge.team, challenge.is_trial, challenge.version, challenge.opponent,
             challenge.games, challenge.asked)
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
      contest_id = ? AND state != 'done' AND state != 'checking'
      ORDER BY row_number() OVER (PARTITION BY team_id ORDER BY c.id),
        (SELECT max(id) FROM challenge WHERE team_id = t.id AND state = 'done'), c.id)sql",
                          find_contest(database, contest));
}

std::int64_t count_unfinished_challenges(const Database& database, std::int64_t team) {
  return database
      .number("SELECT count(*) FROM challenge WHERE team_id = ? AND state != 'done'", team)
      .value();
}

void begin_challenge(const Database& database, std::int64_t id) {
  database.query("UPDATE challenge SET state = 'playing' WHERE id = ?", id).run();
}

void end_challenge(const Database& database, const Challenge& challenge,
                   const std::string& transcript) {
  Transaction transaction(database);
  // The opponent may have been renamed meanwhile, and a site hides only its present name.
  database
      .query(R"sql(
        UPDATE challenge SET state = 'done', problem = nullif(?1, ''), transcript = replace(
          replace(?2, ': ' || ?4 || ' (south)', ': ' || opponent || ' (south)'),
          'against ' || ?4 || ' (north)', 'against ' || opponent || ' (north)')
        WHERE id = ?3)sql",
             challenge.problem, transcript, challenge.id, challenge.opponent)
      .run();
  forget_old_output(database, challenge.id);
  transaction.commit();
}

std::optional<std::string> challenge_transcript(const Database& database, std::int64_t id) {
  Query row = database.query("SELECT transcript FROM challenge WHERE id = ?", id);
  return row.next() ? row.maybe<std::string>("transcript") : std::nullopt;
}

void end_trial_check(const Database& database, std::int64_t id, const TrialCheck& check) {
  int version = 0;
  if (check.version) {
    store_copy(database, check.version->folder, check.copy);
    version = store_version(database, *check.version).number;
  }
  database
      .query(R"sql(
      UPDATE challenge SET version = ?1, state = iif(?1, 'queued', 'done'),
        problem = nullif(?2, ''), log = ?3
      WHERE id = ?4)sql",
             version, check.refusal, check.log, id)
      .run();
  if (!check.version) forget_old_output(database, id);
}

std::optional<std::string> trial_log(const Database& database, std::int64_t id) {
  Query row = database.query("SELECT log FROM challenge WHERE id = ?", id);
  return row.next() ? row.maybe<std::string>("log") : std::nullopt;
}

std::vector<std::string> forget_spent_trials(const Database& database) {
  std::vector<std::string> folders;
  Query row = database.query(R"sql(
      SELECT v.id, folder FROM bot b JOIN version v ON v.bot_id = b.id
      WHERE b.name = ? AND folder NOT NULL
        AND number NOT IN (SELECT version FROM challenge WHERE state != 'done' AND is_trial))sql",
                             kTrialBot);
  std::vector<std::int64_t> ids;
  while (row.next()) {
    ids.push_back(row.integer("id"));
    folders.push_back(row.text("folder"));
  }
  Query clear(
      database,
      "UPDATE version SET command = '', env = '', options = NULL, folder = NULL WHERE id = ?");
  for (const std::int64_t id : ids) clear.with(id).run();
  for (const std::string& folder : folders) {
    database.query("DELETE FROM stored_file WHERE folder = ?", folder).run();
    database.query("DELETE FROM stored_copy WHERE folder = ?", folder).run();
  }
  return folders;
}

}  // namespace congkak::arena
