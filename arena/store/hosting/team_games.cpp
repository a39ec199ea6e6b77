#include "arena/store/hosting/team_games.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include "arena/common/words.hpp"
#include "arena/store/game_seats.hpp"
#include "arena/store/games.hpp"
#include "arena/store/verdicts.hpp"

namespace congkak::arena {

std::vector<std::int64_t> team_game_ids(const Database& source, std::int64_t team,
                                        std::int64_t before) {
  return source.list<std::int64_t>(R"sql(
    WITH own AS (SELECT v.id FROM team JOIN main.version v USING (bot_id) WHERE team.id = ?1)
    SELECT g.id FROM tournament t
      CROSS JOIN game_count c ON c.tournament_id = t.id
      CROSS JOIN game g ON (g.tournament_id, g.first, g.second) = (t.id, c.first, c.second)
    WHERE (t.team_id = ?1 OR c.first IN own OR c.second IN own) AND +g.id < ?2
    ORDER BY +g.id DESC)sql",
                                   team, before);
}

std::vector<StepLine> played_openings(const Database& source, const std::string& tournament,
                                      int most) {
  const auto games = source.list<std::int64_t>(R"sql(
    SELECT min(id) FROM (
      SELECT id, opening FROM game
      WHERE tournament_id = (SELECT id FROM tournament WHERE name = ?) ORDER BY id DESC LIMIT 50000)
    GROUP BY opening LIMIT ?)sql",
                                               tournament, most);
  RecordReader reader(source);
  std::vector<StepLine> openings;
  for (const std::int64_t game : games) {
    GameRecord record = reader.read(game);
    record.log.resize(record.opening_steps);
    StepLine line{record.position, record.log};
    if (line != StepLine()) openings.push_back(std::move(line));
  }
  return openings;
}

void TeamGamesWriter::add_tournament(std::int64_t id) {
  if (!tournaments_.insert(id).second) return;
  // A Swiss or a knockout cannot be followed without the games of the others, so its games become
  // those of a plain tournament.
  Query row = source_.query(R"sql(
    SELECT name, rules, time, scoring, openings, adjudicate, role, created, finished, games,
           reference_bots, scale_bots, iif(in_rounds, 'round-robin', format) AS kind,
           iif(in_rounds, '{}', format_settings) AS settings
    FROM (SELECT *, format IN ('swiss', 'knockout') AS in_rounds FROM tournament) WHERE id = ?)sql",
                            id);
  row.next();
  const auto text = [&](const char* column) { return row.maybe<std::string>(column); };
  Query add(target_, R"sql(
    INSERT INTO tournament (id, name, rules, time, scoring, openings, adjudicate, role, created,
                            finished, games, reference_bots, scale_bots, format, format_settings,
                            seed, last_run)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, '', ?8 = 'ladder'))sql");
  add.with(id, text("name"), text("rules"), text("time"), text("scoring"), text("openings"),
           text("adjudicate"), text("role"), text("created"), text("finished"),
           row.maybe<std::int64_t>("games"), text("reference_bots"), text("scale_bots"),
           text("kind"), text("settings"))
      .run();
}

void TeamGamesWriter::add_entry(std::int64_t tournament, Entry entry, bool is_own) {
  const BotVersion& version = entry.version;
  if (!entries_.emplace(tournament, version.id).second) return;
  target_.query("INSERT OR IGNORE INTO bot (name) VALUES (?)", version.name).run();
  Query add(target_, R"sql(
    INSERT OR IGNORE INTO version (id, bot_id, number, hash, created, command, options, env)
    SELECT ?, id, ?, ?, ?, ?, nullif(?, ''), '' FROM bot WHERE name = ?)sql");
  add.with(version.id, version.number, version.hash, version.created,
           is_own ? join_command(version.command) : "", is_own ? options_text(version.options) : "",
           version.name)
      .run();
  // The real position follows the roster, and would tell who is behind an alias.
  entry.position = is_own ? 0 : static_cast<int>(entries_.size());
  store_entry(target_, tournament, entry);
}

void TeamGamesWriter::add_log(std::int64_t game, const GameRecord& record) {
  std::optional<std::string> infos;
  if (!std::ranges::all_of(record.answers, &std::string::empty, &Answer::info)) {
    Query quote(target_, "SELECT json_quote(?) AS json");
    std::vector<std::string> items;
    items.reserve(record.answers.size());
    for (const Answer& answer : record.answers) {
      quote.with(answer.info).next();
      items.push_back(quote.text("json"));
    }
    infos = fmt::format("[{}]", fmt::join(items, ","));
  }
  Query row = source_.query("SELECT moves, times FROM game_log WHERE game_id = ?", game);
  row.next();
  Query add(target_, R"sql(
    INSERT INTO game_log (game_id, moves, times, opening_steps, position, infos)
    VALUES (?, ?, ?, ?, nullif(?, ''), ?))sql");
  add.with(game, row.text("moves"), row.text("times"), record.opening_steps, record.position, infos)
      .run();
}

void TeamGamesWriter::add_fault(std::int64_t game, Seat seat, const Fault& fault) {
  Query add(target_, R"sql(
    INSERT INTO fault (game_id, seat, reason, detail, exit_code, signal, output, cpu_ms, wait_ms)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?))sql");
  add.with(game, seat, fault.reason, fault.detail, fault.exit_code, fault.signal, fault.output,
           fault.cpu_ms, fault.wait_ms)
      .run();
}

void TeamGamesWriter::add_game(std::int64_t id, const GameRecord& record,
                               const PerSeat<Entry>& entries,
                               const PerSeat<std::optional<std::uint32_t>>& own_seeds) {
  const Outcome& outcome = record.outcome;
  add_tournament(outcome.tournament);
  for (const Seat seat : kSeats)
    add_entry(outcome.tournament, entries[seat], own_seeds[seat].has_value());

  Query row = source_.query("SELECT first, second, voided, played FROM game WHERE id = ?", id);
  row.next();
  Query add(target_, R"sql(
    INSERT INTO game (id, tournament_id, first, second, round, number, voided, result, reason,
                      south_home, north_home, opening, fingerprint, played)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))sql");
  add.with(id, outcome.tournament, row.integer("first"), row.integer("second"), outcome.key.round,
           outcome.key.number, row.integer("voided"), outcome.result, outcome.reason,
           outcome.homes.south, outcome.homes.north, outcome.opening, outcome.fingerprint,
           row.integer("played"))
      .run();
  add_log(id, record);
  for (const Seat seat : kSeats) {
    if (const auto& fault = record.faults[seat]) add_fault(id, seat, *fault);
  }
  store_game_seeds(target_, id, own_seeds);
  for (const Goal goal : {Goal::win, Goal::seeds})
    store_verdicts(target_, id, load_verdicts(source_, id, goal), goal);
}

std::int64_t TeamGamesWriter::bytes() const {
  return target_.number("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
      .value_or(0);
}

std::string file_content_of(const Database& database) {
  sqlite3_int64 size = 0;
  const std::unique_ptr<unsigned char, void (*)(void*)> bytes(
      sqlite3_serialize(database.handle(), "main", &size, 0), sqlite3_free);
  if (!bytes) throw Failure("there is not enough memory to copy a database");
  return {bytes.get(), bytes.get() + size};
}

}  // namespace congkak::arena
