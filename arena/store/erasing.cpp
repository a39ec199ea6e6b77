#include "arena/store/erasing.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "arena/common/words.hpp"
#include "arena/store/hosting/tokens.hpp"
#include "arena/store/renaming.hpp"
#include "arena/store/run_lock.hpp"

namespace congkak::arena {
namespace {

// In these, ?1 is the bot's name. A bot that was submitted without a contest's file may be that of
// a team in several contests.
constexpr const char* kItsTeams = R"sql(
    (SELECT t.id FROM team t JOIN bot b ON b.id = t.bot_id WHERE b.name = ?1))sql";
constexpr const char* kItsGames = R"sql(
    (SELECT g.id FROM bots b CROSS JOIN game_count c ON b.version_id IN (c.first, c.second)
       CROSS JOIN game g ON (g.tournament_id, g.first, g.second) = (c.tournament_id, c.first, c.second)
     WHERE b.bot = ?1))sql";

/// The opponent's output stays.
void erase_output_in_game(const Database& database, std::int64_t game, const std::string& bot) {
  database
      .query(R"sql(
      UPDATE fault SET detail = 'its details were erased', output = ''
      WHERE game_id = ?1 AND ?2 = (SELECT iif(seat, north, south) FROM games WHERE id = ?1))sql",
             game, bot)
      .run();
  database
      .query(R"sql(
      UPDATE game_log SET infos = (
        SELECT json_group_array(iif(
            info.key + 1 IN (SELECT answer FROM answers WHERE game = ?1 AND bot != ?2),
            info.value, ''))
        FROM json_each(game_log.infos) info)
      WHERE game_id = ?1 AND infos NOT NULL)sql",
             game, bot)
      .run();
}

void erase_output(const Database& database, const std::string& bot) {
  for (const std::int64_t game : games_played_by(database, bot))
    erase_output_in_game(database, game, bot);
  // In the team's own challenges, its code also plays under names such as `@trial`.
  const std::string under_other_names = R"sql(
      SELECT g.id, e.bot FROM tournament t CROSS JOIN entries e ON e.tournament_id = t.id
        CROSS JOIN game g ON g.tournament_id = t.id
      WHERE e.bot GLOB '@*' AND t.team_id IN)sql";
  for (Query row = database.query(under_other_names + kItsTeams, bot); row.next();)
    erase_output_in_game(database, row.integer("id"), row.text("bot"));
}

/// Returns the folders that nobody needs any more.
std::vector<std::string> erase_submissions(const Database& database, const std::string& bot) {
  database.query("DELETE FROM submission WHERE name = ?", bot).run();
  auto folders = database.list<std::string>(R"sql(
      SELECT folder FROM version
      WHERE folder NOT NULL AND id IN (SELECT version_id FROM bots WHERE bot = ?)
      EXCEPT SELECT folder FROM version
      WHERE id IN (SELECT version_id FROM submission UNION SELECT version_id FROM reference))sql",
                                            bot);
  const std::string clear =
      "UPDATE version SET command = '', env = '', options = NULL, folder = NULL WHERE ";
  database.query(clear + "id IN (SELECT version_id FROM bots WHERE bot = ?)", bot).run();
  for (const std::string& folder : folders) {
    database.query(clear + "folder = ?", folder).run();  // It may have played under another name.
    database.query("DELETE FROM stored_file WHERE folder = ?", folder).run();
    database.query("DELETE FROM stored_copy WHERE folder = ?", folder).run();
  }
  return folders;
}

/// Empty if this one is the first. Bots without versions have no games, and may be deleted.
std::string bot_sorted_before(const Database& database, const std::string& bot) {
  const std::string own = sort_key_of(database, bot);
  std::map<std::string, std::string> earlier{{"", ""}};
  for (const std::string& other : database.list<std::string>("SELECT DISTINCT bot FROM bots")) {
    if (const std::string key = sort_key_of(database, other); key < own) earlier[key] = other;
  }
  return earlier.rbegin()->second;
}

}  // namespace

std::vector<std::string> personal_names(const Database& database, const std::string& bot) {
  auto names = database.list<std::string>(fmt::format(R"sql(
      SELECT name FROM team WHERE id IN {0}
      UNION SELECT name FROM former_name WHERE team_id IN {0}
      UNION SELECT name FROM person WHERE team_id IN {0}
      UNION SELECT alias FROM bot WHERE name = ?1
      UNION SELECT sort_key FROM bot WHERE name = ?1
      UNION SELECT ?1)sql",
                                                      kItsTeams),
                                          bot);
  constexpr std::size_t kShortestTellingId = 5;  // A shorter one is also a version or a score.
  const std::string ids = "SELECT ids FROM person WHERE team_id IN";
  for (const std::string& own : database.list<std::string>(ids + kItsTeams, bot)) {
    for (std::string& id : split_command(own)) {
      if (id.size() >= kShortestTellingId) names.push_back(std::move(id));
    }
  }
  std::erase(names, "");
  return names;
}

std::vector<std::string> tournaments_entered(const Database& database, const std::string& bot) {
  return database.list<std::string>("SELECT DISTINCT tournament FROM entries WHERE bot = ?", bot);
}

std::vector<std::int64_t> games_played_by(const Database& database, const std::string& bot) {
  return database.list<std::int64_t>(std::string("SELECT id FROM ") + kItsGames, bot);
}

void rewrite_free_texts(const Database& database, const std::string& bot,
                        const std::function<std::string(const std::string&)>& rewrite) {
  const auto rewrite_column = [&](const char* table, const char* column,
                                  const std::string& rows = "?1 NOT NULL") {
    std::map<std::int64_t, std::string> changed;
    const std::string select =
        fmt::format("SELECT rowid AS place, {} AS words FROM {} WHERE {}", column, table, rows);
    for (Query row = database.query(select, bot); row.next();) {
      const std::string old = row.text("words");
      if (std::string text = rewrite(old); text != old)
        changed[row.integer("place")] = std::move(text);
    }
    Query update(database, fmt::format("UPDATE {} SET {} = ? WHERE rowid = ?", table, column));
    for (const auto& [place, text] : changed) update.with(text, place).run();
  };
  rewrite_column("staff_action", "details");
  rewrite_column("notice", "text");
  rewrite_column("ruling", "note");
  rewrite_column("ruling", "undo_note");
  rewrite_column("tournament", "config");
  const std::string entered = "id IN (SELECT tournament_id FROM entries WHERE bot = ?1)";
  rewrite_column("tournament", "conclusion", entered);
  rewrite_column("challenge", "transcript", "opponent = ?1");
  const std::string in_its_games = std::string("game_id IN") + kItsGames;
  rewrite_column("fault", "detail", in_its_games);
  rewrite_column("fault", "output", in_its_games);
  rewrite_column("game_log", "infos", in_its_games);
}

std::vector<std::string> erase_stored_team(const Database& database, const StoredTeam& team,
                                           const std::string& neutral,
                                           const std::vector<std::string>& roster_names) {
  const std::string& bot = team.bot;
  erase_output(database, bot);

  std::vector<std::string> folders = erase_submissions(database, bot);
  // Uploads and challenges keep their rows, so that their ids are never given out again.
  for (const char* sql :
       {"DELETE FROM person WHERE team_id IN", "DELETE FROM token WHERE team_id IN",
        "DELETE FROM former_name WHERE team_id IN", "DELETE FROM team_milestone WHERE team_id IN",
        "UPDATE team SET deadline = NULL, final_version = NULL, late_version = NULL WHERE id IN",
        "UPDATE upload SET file = '', bytes = 0, state = 'done' WHERE team_id IN",
        R"sql(UPDATE challenge SET transcript = NULL, log = NULL, problem = NULL, state = 'done'
              WHERE team_id IN)sql"})
    database.query(std::string(sql) + kItsTeams, bot).run();
  database
      .query(R"sql(
      DELETE FROM upload_content WHERE upload_id IN (SELECT id FROM upload WHERE file = ''))sql")
      .run();
  database
      .query(R"sql(
      UPDATE ruling SET note = '', undo_note = iif(undone IS NULL, NULL, '')
      WHERE id IN (SELECT id FROM rulings WHERE bot = ?))sql",
             bot)
      .run();
  database.query("DELETE FROM student WHERE bot IN (?, ?)", bot, team.name).run();
  database.query(std::string("UPDATE team SET name = ?2 WHERE id IN") + kItsTeams, bot, neutral)
      .run();
  for (const std::string& name : roster_names) {
    database
        .query("INSERT INTO former_name (team_id, name) VALUES (?, ?)", team.id, token_hash(name))
        .run();
  }
  const std::string before = bot_sorted_before(database, bot);
  rename_bot(database, bot, neutral);
  database
      .query(R"sql(
      UPDATE bot SET sort_key = NULL, sorts_after = ?, alias = NULL, retired = CURRENT_TIMESTAMP
      WHERE name = ?)sql",
             before, neutral)
      .run();
  return folders;
}

void wipe_deleted_data(const Database& database) {
  const WriteLock lock(database.path());
  if (!lock.acquire(kLockWait)) throw DatabaseLocked("another program is writing to the database");
  database.execute("VACUUM");
  Query checkpoint = database.query("PRAGMA wal_checkpoint(TRUNCATE)");
  if (!checkpoint.next() || checkpoint.flag("busy"))
    throw DatabaseLocked("another program keeps reading the database");
}

}  // namespace congkak::arena
