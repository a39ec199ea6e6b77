#include "arena/cli/common_options.hpp"

#include <algorithm>
#include <cstdlib>

#include "arena/cli/console.hpp"
#include "arena/common/files.hpp"
#include "arena/config/config.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {

Parameters operator+(Parameters left, const Parameters& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

Parameters format_option() {
  return {{"--format", "FORMAT",
           "table (default), csv, json, or excel: CSV that Excel reads as UTF-8"}};
}

OutputFormat output_format(const Arguments& arguments) {
  return static_cast<OutputFormat>(
      arguments.one_of("--format", {"table", "csv", "json", "excel"}).value_or(0));
}

Parameters database_options() {
  return {{"--db", "FILE", "The database (default: $CONGKAK_DB, else results/arena.db)"},
          {"--config", "FILE", "Use the database that this config names"}};
}

namespace {

std::string existing_database_path(const Arguments& arguments) {
  std::string path = database_path(arguments);
  if (Database::exists(path)) return path;
  throw InputError("there are no results in " + fs::absolute(path).string() +
                   "; play a tournament with `congkak run`, or name a database with --db, "
                   "--config or $CONGKAK_DB");
}

}  // namespace

std::unique_ptr<Database> read_results(const Arguments& arguments) {
  const std::string path = existing_database_path(arguments);
  auto database = Database::open_to_read(path);
  if (!database) throw Failure(path + " was removed just now");
  return database;
}

std::unique_ptr<Database> change_results(const Arguments& arguments) {
  return Database::open_to_write(existing_database_path(arguments));
}

Parameters results_options() {
  return Parameters{{"--tournament", "NAME", "Only this tournament"}} + database_options() +
         format_option();
}

std::vector<std::int64_t> chosen_tournaments(const Arguments& arguments, const Database& database) {
  if (!arguments.has("--tournament")) return tournament_ids(database);
  return {require_tournament(database, arguments["--tournament"]).id};
}

void print_findings(const Sheet& sheet, OutputFormat format, const Database& database,
                    const std::string& things) {
  if (print_sheet(sheet, format) == 0) note("Found no " + things + " in " + database.path() + ".");
}

Parameters rules_option() {
  return {{"--rules", "RULES",
           "A preset, changes or both: standard (default), kalah, holes=5,seeds=4"}};
}

Rules rules_from(const Arguments& arguments) {
  return at_place("--rules",
                  [&] { return parse_rules(arguments.text("--rules").value_or("standard")); });
}

Parameters position_options() {
  return rules_option() +
         Parameters{{"--position", "P", "Start here, as in 7,7,7,7,7,7,7/0/7,7,7,7,7,7,7/0/both"},
                    {"--moves", "STEPS", "Play these steps first, as in \"1+3 s3 s7\""}};
}

GivenPosition position_from(const Arguments& arguments) {
  const auto position = arguments.text("--position");
  const std::string moves = arguments.text("--moves").value_or("");
  const bool moves_have_position = moves.find('/') != std::string::npos;
  if (position && moves_have_position)
    throw InputError("--moves begins with a position, so leave out --position");
  Rules rules = rules_from(arguments);
  // Without --rules, a position says how long the rows are.
  if (!arguments.has("--rules") && (position || moves_have_position)) {
    const std::string text = position.value_or(moves);
    const auto holes = split(split(text, "/").front(), ",").size();
    if (holes >= 2 && holes <= kMaxHoles) rules.holes = static_cast<std::uint8_t>(holes);
  }
  StepLine line = at_place("--moves", [&] { return parse_step_line(rules, moves); });
  if (position)
    line.position =
        at_place("--position", [&] { return to_full_position(parse_position(rules, *position)); });
  return {line, at_place("--moves",
                         [&] { return replay(start_at(rules, line.position), line.steps).state; })};
}

}  // namespace congkak::arena
