#include "arena/cli/common_options.hpp"

#include <algorithm>
#include <cstdlib>

#include "arena/base/files.hpp"
#include "arena/config/config.hpp"
#include "arena/output/console.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {

Parameters operator+(Parameters left, const Parameters& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

Parameters format_option() { return {{"--format", "FORMAT", "table (default), csv or json"}}; }

OutputFormat output_format(const Arguments& arguments) {
  return static_cast<OutputFormat>(
      arguments.one_of("--format", {"table", "csv", "json"}).value_or(0));
}

Parameters database_options() {
  return {{"--db", "FILE", "The database (default: $CONGKAK_DB, else results/arena.db)"},
          {"--config", "FILE", "Use the database that this config names"}};
}

std::string database_path(const Arguments& arguments, const std::string& configured) {
  if (const auto path = arguments.text("--db")) {
    if (path->empty()) throw InputError("--db needs a file name");
    return *path;
  }
  const auto config = arguments.text("--config");
  std::string path = config ? database_of_config(*config) : configured;
  if (!path.empty()) return path;
  const char* from_environment = std::getenv("CONGKAK_DB");
  if (from_environment != nullptr && *from_environment != '\0') return from_environment;
  return "results/arena.db";
}

std::unique_ptr<Database> read_results(const Arguments& arguments) {
  const std::string path = database_path(arguments);
  auto database = Database::open_to_read(path);
  if (!database) {
    throw InputError("there are no results in " + fs::absolute(path).string() +
                     "; play a tournament with `congkak run`, or name a database with --db, "
                     "--config or $CONGKAK_DB");
  }
  return database;
}

std::unique_ptr<Database> change_results(const Arguments& arguments) {
  const std::string path = read_results(arguments)->path();
  return Database::open_to_write(path);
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

Parameters playing_options() {
  return {{"--name", "NAME", "Store the games under this name; the same name again resumes"},
          {"--concurrency", "N", "Games at once (default: the usable cores)"},
          {"--batch", "N", "Games at once in each process, for bots that offer it"},
          {"--sandbox", "MODE", "auto (default), off or strict"},
          {"--transcripts", "DIR", "Keep all that is said to and by each bot in this folder"}};
}

void apply_playing_options(const Arguments& arguments, TournamentSpec& spec) {
  if (const auto name = arguments.text("--name")) {
    if (const auto problem = name_problem(*name)) throw InputError("--name: " + *problem);
    spec.name = *name;
  }
  if (const auto count = arguments.integer("--concurrency", 1, kMostConcurrency)) {
    spec.concurrency = static_cast<int>(*count);
  }
  spec.batch = static_cast<int>(arguments.integer("--batch", 1, kMostBatch).value_or(spec.batch));
  if (spec.batch > 1 && spec.restart)
    throw InputError("--batch: a process that is restarted for each game cannot play several");
  if (const auto mode = arguments.one_of("--sandbox", {"auto", "off", "strict"})) {
    spec.sandbox = static_cast<SandboxMode>(*mode);
  }
  if (const auto folder = arguments.text("--transcripts")) {
    if (folder->empty()) throw InputError("--transcripts needs a folder");
    spec.transcripts = fs::weakly_canonical(fs::absolute(*folder));
  }
}

Parameters rules_option() {
  return {{"--rules", "RULES", "A preset, changes or both: standard (default), holes=5,seeds=4"}};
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

Game position_from(const Arguments& arguments) {
  Rules rules = rules_from(arguments);
  State start(rules);
  if (const auto position = arguments.text("--position")) {
    // Without --rules, the position says how long the rows are.
    const auto holes = split(split(*position, "/").front(), ",").size();
    if (!arguments.has("--rules") && holes >= 2 && holes <= kMaxHoles) {
      rules.holes = static_cast<std::uint8_t>(holes);
    }
    start = at_place("--position", [&] { return parse_position(rules, *position); });
  }
  return at_place("--moves", [&] {
    return replay(start, parse_steps(arguments.text("--moves").value_or("")));
  });
}

Parameters time_options() {
  return {{"--move-ms", "N", "Time for each answer (default: 1000, or 10000 with --nodes)"},
          {"--clock-ms", "N", "Time for a whole game, instead"},
          {"--increment-ms", "N", "Added to the clock after each answer"},
          {"--nodes", "N", "A search budget for each answer"},
          {"--grace-ms", "N", "How late an answer may be (default: 50)"},
          {"--startup-ms", "N", "Time to say ready (default: 10000)"}};
}

TimeControl time_from(const Arguments& arguments) {
  if (arguments.has("--move-ms") && arguments.has("--clock-ms")) {
    throw InputError("give --move-ms or --clock-ms, not both");
  }
  if (arguments.has("--increment-ms") && !arguments.has("--clock-ms")) {
    throw InputError("--increment-ms needs --clock-ms");
  }
  TimeControl time;
  time.nodes = static_cast<std::uint64_t>(arguments.integer("--nodes", 1, INT64_MAX).value_or(0));
  if (time.nodes > 0) time.move_ms = kMoveMsWithNodes;
  time.move_ms = arguments.integer("--move-ms", 1, kMostMs).value_or(time.move_ms);
  time.clock_ms = arguments.integer("--clock-ms", 1, kMostMs).value_or(0);
  time.increment_ms = arguments.integer("--increment-ms", 0, kMostMs).value_or(0);
  time.grace_ms = arguments.integer("--grace-ms", 0, kMostMs).value_or(time.grace_ms);
  time.startup_ms = arguments.integer("--startup-ms", 1, kMostMs).value_or(time.startup_ms);
  return time;
}

}  // namespace congkak::arena
