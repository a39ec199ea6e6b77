#include "arena/store/lookups.hpp"

namespace congkak::arena {

std::vector<TournamentName> tournament_names(const Database& database) {
  std::vector<TournamentName> names;
  Query row = database.query("SELECT id, name FROM tournament ORDER BY last_run DESC, id DESC");
  while (row.next()) names.push_back({row.integer("id"), row.text("name")});
  return names;
}

std::vector<std::string> bot_names(const Database& database) {
  return database.list<std::string>("SELECT DISTINCT bot FROM bots ORDER BY bot");
}

std::vector<std::string> refused_names(const Database& database) {
  auto names =
      database.list<std::string>("SELECT name FROM submission EXCEPT SELECT bot FROM bots");
  std::ranges::sort(names, sorts_before);
  return names;
}

BotVersion version_of(const Database& database, const std::string& bot, int number) {
  const auto id =
      database.number("SELECT version_id FROM bots WHERE bot = ? AND version = ?", bot, number);
  return load_version(database, id.value());
}

std::vector<TournamentName> tournaments_rating(const Database& database, const std::string& bot) {
  std::vector<TournamentName> names;
  Query row(database, R"sql(
    SELECT id, name FROM tournament t
    WHERE EXISTS (SELECT 1 FROM entries WHERE tournament_id = t.id AND bot = ? AND status = 'rated')
    ORDER BY last_run DESC, id DESC)sql");
  for (row.with(bot); row.next();) names.push_back({row.integer("id"), row.text("name")});
  return names;
}

std::vector<UnratedEntry> unrated_entries_of(const Database& database, const std::string& bot) {
  std::vector<UnratedEntry> entries;
  Query row(database, R"sql(
    SELECT t.name, b.version, e.status
    FROM tournament t CROSS JOIN bots b
      CROSS JOIN entries e ON (e.tournament_id, e.version_id) = (t.id, b.version_id)
    WHERE b.bot = ? AND e.status != 'rated' ORDER BY t.id DESC, b.version)sql");
  for (row.with(bot); row.next();)
    entries.push_back({row.text("name"), row.small("version"), row.text("status")});
  return entries;
}

std::string bots_stamp(const Database& database) {
  Query row = database.query(R"sql(
    SELECT json_array((SELECT max(id) FROM submission), (SELECT max(id) FROM version),
                      (SELECT group_concat(id) FROM bot WHERE retired NOT NULL)) AS stamp)sql");
  return row.next() ? row.text("stamp") : "";
}

bool has_bot(const Database& database, const std::string& name) {
  return database.number("SELECT 1 FROM bots WHERE bot = ?", name).has_value();
}

bool has_game(const Database& database, std::int64_t id) {
  return database
      .number("SELECT 1 FROM game g JOIN tournament t ON t.id = tournament_id WHERE g.id = ?", id)
      .has_value();
}

std::string tournament_stamp(const Database& database, std::int64_t tournament) {
  Query row = database.query(R"sql(
      SELECT json_array(seed, created, last_run, planned, finished,
        (SELECT max(id) FROM game WHERE tournament_id = ?1),
        (SELECT count(*) + count(undone) FROM ruling
                       WHERE tournament_id = ?1 OR tournament_id IS NULL),
        (SELECT count(*) FROM entry WHERE tournament_id = ?1),
        (SELECT sum(hosted + alias_changes) FROM contest)) AS stamp
      FROM tournament WHERE id = ?1)sql",
                             tournament);
  return row.next() ? row.text("stamp") : "";
}

}  // namespace congkak::arena
