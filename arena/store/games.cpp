#include "arena/store/games.hpp"

#include <algorithm>
#include <ctime>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/store/answer_times.hpp"
#include "arena/store/choices.hpp"
#include "arena/store/summaries.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// The `info` of each answer, as a JSON list. Control characters are written as text, so that a bot
/// cannot send escape codes to the terminal of someone who uses `sqlite3`.
std::optional<std::string> infos_of(const GameRecord& game) {
  if (std::ranges::all_of(game.answers, &std::string::empty, &Answer::info)) return std::nullopt;
  std::string list;
  for (const Answer& answer : game.answers) {
    list += list.empty() ? "[\"" : ",\"";
    for (const char letter : printable(answer.info)) {
      if (letter == '"' || letter == '\\') list += '\\';
      list += letter;
    }
    list += '"';
  }
  return list + ']';
}

template <typename Enum>
Enum checked_enum(std::int64_t number, int count, const char* what) {
  if (number < 0 || number >= count) throw ParseError(fmt::format("unknown {} {}", what, number));
  return static_cast<Enum>(number);
}

}  // namespace

std::int64_t store_games(const Database& database, std::int64_t tournament,
                         const std::vector<std::int64_t>& version_ids,
                         std::span<const GameRecord> games) {
  Query add_game(database, R"sql(
    INSERT INTO game (tournament_id, first, second, round, number, result, reason,
                      south_home, north_home, opening, fingerprint, played)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))sql");
  Query add_log(database, R"sql(
    INSERT INTO game_log (game_id, moves, opening_steps, times, infos, position, machine)
    VALUES (?, ?, ?, ?, ?, ?, nullif(?, '')))sql");
  Query add_fault(database, R"sql(
    INSERT INTO fault (game_id, seat, reason, detail, exit_code, signal, output, cpu_ms, wait_ms)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?))sql");
  std::string times;
  std::vector<Outcome> outcomes;
  std::int64_t first_id = 0;
  for (const GameRecord& game : games) {
    const Outcome& outcome = game.outcome;
    const GameKey& key = outcome.key;
    add_game
        .with(tournament, version_ids[key.first], version_ids[key.second], key.round, key.number,
              outcome.result, outcome.reason, outcome.homes.south, outcome.homes.north,
              outcome.opening, outcome.fingerprint, std::time(nullptr))
        .run();
    const std::int64_t id = database.last_insert_id();
    if (outcomes.empty()) first_id = id;
    outcomes.push_back(outcome);
    times.clear();
    for (const Answer& answer : game.answers) append_time(times, answer.took);
    add_log
        .with(id, to_string(game.log), game.opening_steps, times, infos_of(game),
              game.position.empty() ? std::nullopt : std::optional(game.position), game.machine)
        .run();
    for (const Seat seat : kSeats) {
      const auto& fault = game.faults[seat];
      if (!fault) continue;
      add_fault
          .with(id, seat, fault->reason, printable(fault->detail), fault->exit_code, fault->signal,
                printable_lines(fault->output), fault->cpu_ms, fault->wait_ms)
          .run();
    }
  }
  add_to_summaries(database, tournament, version_ids, std::move(outcomes), first_id);
  return first_id;
}

void for_each_game(const Database& database, const GameFilter& filter,
                   const std::function<void(const GameSummary&)>& visit) {
  std::string sql = R"sql(
    SELECT id, tournament, rules, south, north, south_version, north_version, result, reason,
           south_home, north_home, status, round, number, played, moves, position, machine
    FROM games WHERE TRUE)sql";
  const auto require = [&](bool wanted, const char* condition) {
    if (wanted) sql.append(" AND ").append(condition);
  };
  require(filter.id.has_value(), "id = ?1");
  require(filter.tournament.has_value(), "tournament = ?2");
  require(filter.bot.has_value(), "?3 IN (south, north)");
  require(filter.opponent.has_value(), "?4 IN (south, north)");
  require(filter.bot_won, "winner = ?3");
  require(filter.bot_lost, "winner != ?3");
  require(filter.result.has_value(), "result = ?5");
  require(filter.reason.has_value(), "reason = ?6");
  require(filter.machine.has_value(), "machine = ?7");
  require(filter.is_void == true, "status = 'void'");
  require(filter.is_void == false, "status != 'void'");
  require(filter.faults_only, "id IN (SELECT game_id FROM fault)");
  Query row =
      database.query(sql + " ORDER BY id LIMIT ?8", filter.id, filter.tournament, filter.bot,
                     filter.opponent, to_string(filter.result.value_or(Result::none)),
                     to_string(filter.reason.value_or(Reason::finished)), filter.machine,
                     filter.limit.value_or(-1));
  while (row.next()) {
    visit({.id = row.integer("id"),
           .tournament = row.text("tournament"),
           .rules = row.text("rules"),
           .bots = {row.text("south"), row.text("north")},
           .versions = {row.small("south_version"), row.small("north_version")},
           .result = row.text("result"),
           .reason = row.text("reason"),
           .homes = {row.small("south_home"), row.small("north_home")},
           .status = row.text("status"),
           .round = row.small("round"),
           .number = row.integer("number"),
           .played = row.text("played"),
           .moves = row.text("moves"),
           .position = row.text("position"),
           .machine = row.text("machine")});
  }
}

void require_machine(const Database& database, const std::string& name) {
  std::vector<std::string> names;
  Query row = database.query("SELECT DISTINCT machine FROM game_log WHERE machine != ''");
  while (row.next()) {
    if (names.emplace_back(row.text("machine")) == name) return;
  }
  std::ranges::sort(names);
  throw InputError("no game was played on a machine called " + in_quotes(name) +
                   (names.empty() ? "" : ", only on " + listed(names)));
}

GameSummary load_summary(const Database& database, std::int64_t id,
                         const std::optional<std::string>& tournament) {
  GameSummary found;
  for_each_game(database, {.id = id, .tournament = tournament},
                [&](const GameSummary& game) { found = game; });
  if (found.id == 0) {
    throw InputError(fmt::format("{} has no game {}{}; `congkak games` lists them", database.path(),
                                 id, tournament ? " in " + in_quotes(*tournament) : ""));
  }
  return found;
}

State StoredGame::state_after(std::size_t steps) const {
  return replay(start_at(rules, record.position), std::span(record.log).first(steps)).state;
}

StoredGame load_game(const Database& database, std::int64_t id,
                     const std::optional<std::string>& tournament) {
  StoredGame game{load_summary(database, id, tournament)};
  game.rules = parse_rules(game.summary.rules);
  game.record = RecordReader(database).read(id);
  return game;
}

RecordReader::RecordReader(const Database& database)
    : game_(database, R"sql(
        SELECT round, number, result, reason, south_home, north_home, opening, fingerprint,
               tournament_id, moves, position, opening_steps, times, infos
        FROM game JOIN game_log ON game_id = id WHERE id = ?)sql"),
      infos_(database, "SELECT value FROM json_each(iif(json_valid(?1), ?1, '[]'))"),
      faults_(database, "SELECT * FROM fault WHERE game_id = ?") {}

GameRecord RecordReader::read(std::int64_t id) {
  if (!game_.with(id).next()) throw ParseError("its log is missing");
  GameRecord game;
  game.outcome = {.key = {.round = game_.small("round"), .number = game_.integer("number")},
                  .result = checked_enum<Result>(game_.integer("result"), kResultCount, "result"),
                  .reason = checked_enum<Reason>(game_.integer("reason"), kReasonCount, "reason"),
                  .homes = {game_.small("south_home"), game_.small("north_home")},
                  .opening = static_cast<std::uint64_t>(game_.integer("opening")),
                  .fingerprint = static_cast<std::uint64_t>(game_.integer("fingerprint")),
                  .tournament = game_.integer("tournament_id")};
  game.log = parse_steps(game_.text("moves"));
  game.position = game_.text("position");
  game.opening_steps = static_cast<std::size_t>(game_.integer("opening_steps"));
  if (game.opening_steps > game.log.size()) throw ParseError("its opening is longer than its log");
  for (const BotChoice& choice : bot_choices(game)) game.answers.push_back({choice.hole});
  const std::string times = game_.text("times");
  if (times.size() != kCharactersPerTime * game.answers.size()) {
    throw ParseError("it does not have one time for each answer");
  }
  const bool has_infos = !game_.is_null("infos");
  if (has_infos) infos_.with(game_.text("infos"));
  game_.reset();
  for (std::size_t i = 0; i < game.answers.size(); ++i) {
    game.answers[i].took = time_at(times, i);
    if (!has_infos) continue;
    if (!infos_.next()) throw ParseError("it does not have one info for each answer");
    game.answers[i].info = infos_.text("value");
  }
  for (faults_.with(id); faults_.next();) {
    game.faults[checked_enum<Seat>(faults_.integer("seat"), 2, "seat")] =
        Fault{.reason = checked_enum<Reason>(faults_.integer("reason"), kReasonCount, "reason"),
              .detail = faults_.text("detail"),
              .output = faults_.text("output"),
              .exit_code = faults_.maybe<int>("exit_code"),
              .signal = faults_.maybe<int>("signal"),
              .cpu_ms = faults_.maybe<std::int64_t>("cpu_ms"),
              .wait_ms = faults_.maybe<std::int64_t>("wait_ms")};
  }
  return game;
}

}  // namespace congkak::arena
