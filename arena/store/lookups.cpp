#include "arena/store/lookups.hpp"

#include <fmt/format.h>

#include "arena/store/tournaments.hpp"

namespace congkak::arena {

std::vector<TournamentName> tournament_names(const Database& database) {
  std::vector<TournamentName> names;
  // The plus keeps SQLite from going through all the challenges to save a sort.
  Query row = database.query(fmt::format(
      "SELECT id, name FROM tournament t WHERE {} ORDER BY +last_run DESC, id DESC", kIsListed));
  while (row.next()) names.push_back({row.integer("id"), row.text("name")});
  return names;
}

std::optional<TournamentName> find_tournament_name(const Database& database,
                                                   const std::string& name) {
  const auto id = database.number("SELECT id FROM tournament WHERE name = ?", name);
  return id ? std::optional(TournamentName{*id, name}) : std::nullopt;
}

std::vector<std::string> bot_names(const Database& database, const Slice& slice) {
  return database.list<std::string>(R"sql(
      SELECT name FROM bot b
      WHERE instr(lower(name), lower(?)) AND EXISTS (SELECT 1 FROM version WHERE bot_id = b.id)
        AND name NOT GLOB '@*'  -- These only stand in for a team's code, in its challenges.
      ORDER BY name LIMIT ? OFFSET ?)sql",
                                    slice.search, slice.limit, slice.offset);
}

std::vector<std::string> entrant_names(const Database& database, const Slice& slice) {
  // Only the start of each list can reach into the slice.
  std::vector<std::string> names =
      bot_names(database, {0, slice.offset + slice.limit, slice.search});
  std::ranges::move(database.list<std::string>(R"sql(
      SELECT DISTINCT name FROM submission s
      WHERE version_id IS NULL AND instr(lower(name), lower(?))
        AND NOT EXISTS (SELECT 1 FROM bots WHERE bot = s.name))sql",
                                               slice.search),
                    std::back_inserter(names));
  std::ranges::sort(names);
  std::int64_t place = 0;
  std::erase_if(names, [&](const std::string&) { return !slice.covers(place++); });
  return names;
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
  Query row(database, fmt::format(R"sql(
      SELECT DISTINCT t.id, t.name FROM tournament t CROSS JOIN bots b
      CROSS JOIN entry e ON (e.tournament_id, e.version_id) = (t.id, b.version_id)
      WHERE {} AND b.bot = ? AND NOT (removed OR replaced OR disqualified)
      ORDER BY +last_run DESC, t.id DESC)sql",
                                  kIsListed));
  for (row.with(bot); row.next();) names.push_back({row.integer("id"), row.text("name")});
  return names;
}

std::vector<UnratedEntry> unrated_entries_of(const Database& database, const std::string& bot) {
  std::vector<UnratedEntry> entries;
  Query row(database, fmt::format(R"sql(
      SELECT t.name, b.version, e.status
    FROM tournament t CROSS JOIN bots b
      CROSS JOIN entries e ON (e.tournament_id, e.version_id) = (t.id, b.version_id)
    WHERE {} AND b.bot = ? AND e.status != 'rated' ORDER BY +t.id DESC, b.version)sql",
                                  kIsListed));
  for (row.with(bot); row.next();)
    entries.push_back({row.text("name"), row.small("version"), row.text("status")});
  return entries;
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
        (SELECT sum(hosted + alias_changes) FROM contest)) AS stamp
      FROM tournament WHERE id = ?1)sql",
                             tournament);
  return row.next() ? row.text("stamp") : "";
}

}  // namespace congkak::arena
