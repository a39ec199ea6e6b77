
#include <fmt/format.h>

#include "arena/cli/common_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/contest_run.hpp"
#include "arena/cli/printing.hpp"
#include "arena/cli/setting_options.hpp"
#include "arena/cli/terminal_run.hpp"
#include "arena/common/files.hpp"
#include "arena/common/words.hpp"
#include "arena/config/config.hpp"
#include "arena/config/contest_file.hpp"
#include "arena/formats/sharded.hpp"
#include "arena/machines/remote/link.hpp"

namespace congkak::arena {
namespace {

Sheet entries_sheet(const Plan& plan) {
  std::vector<Row> rows;
  for (const PlannedEntry& planned : plan.entries) {
    const BotVersion& version = planned.entry.version;
    rows.push_back({version.name, version.number > 0 ? Value(version.number) : Value(),
                    planned.entry.time,
                    planned.entry.disqualified ? "disqualified"
                    : version.submitted()      ? "submitted"
                                               : "command",
                    join_command(version.command)});
  }
  return sheet_of({{"bot"}, {"version"}, {"time"}, {"status"}, {"command"}}, std::move(rows));
}

void print_plan(const Plan& plan, const std::string& database, OutputFormat format) {
  const TournamentSpec& spec = plan.spec;
  const auto missing = std::max<std::int64_t>(plan.planned.value_or(0) - plan.stored, 0);
  if (format == OutputFormat::json) {
    print_record({{"name", spec.name},
                  {"format", spec.format.name},
                  {"rules", to_string(spec.conditions.rules)},
                  {"time", to_string(spec.conditions.time)},
                  {"scoring", to_string(spec.conditions.scoring)},
                  {"openings", to_string(spec.conditions.openings)},
                  {"adjudicate", to_string(spec.conditions.adjudicate)},
                  {"database", database},
                  {"games", plan.planned},
                  {"stored", plan.stored},
                  {"missing", plan.planned ? Value(missing) : Value()},
                  {"concurrency", plan.concurrency},
                  {"machines", list_of(labels_of(spec.run.machines))},
                  {"restart", spec.run.restart},
                  {"freeze", plan.freeze},
                  {"protections", list_of(plan.protections)},
                  {"bots", to_value(entries_sheet(plan))}},
                 format);
    return;
  }
  if (format == OutputFormat::table) {
    print(fmt::format(
        "Tournament   {}, {}\nRules        {}, scoring {}, openings {}\nDatabase     {}\n"
        "Games        {}, {} stored{}\nConcurrency  {}{}\nMachines     {}\nProtections  {}\n\n",
        spec.name, spec.format.name, to_string(spec.conditions.rules),
        to_string(spec.conditions.scoring), to_string(spec.conditions.openings), database,
        plan.planned ? with_commas(*plan.planned) : "open-ended", with_commas(plan.stored),
        plan.planned ? ", " + with_commas(missing) + " to play" : "", plan.concurrency,
        plan.freeze ? ", bots suspended between requests" : "",
        listed(labels_of(spec.run.machines)),
        plan.protections.empty() ? "none" : listed(plan.protections)));
  }
  print_sheet(entries_sheet(plan), format);
}

void apply_sharing_options(const Arguments& arguments, TournamentSpec& spec) {
  if (!arguments.has("--shard")) return;
  if (arguments.has("--slurm")) throw InputError("give --shard or --slurm, not both");
  if (!can_be_sharded(spec.format))
    throw InputError(
        "--shard is for a round robin or a gauntlet, whose games are all known beforehand");
  spec.run.shard = parse_shard(arguments["--shard"]);
  if (!spec.run.shard) {
    throw InputError(
        fmt::format("--shard takes I/N, as in 2/8, with I from 1 to N and N at most {}; not {}",
                    kMostShards, in_quotes(arguments["--shard"])));
  }
}

/// A shard has a database of its own, and finds submitted bots there or else in the usual one.
Databases databases_for(const Arguments& arguments, const TournamentSpec& spec) {
  const std::string path = database_path(arguments, spec.run.database);
  if (!spec.run.shard) return {path, path};
  const std::string usual = database_path({}, spec.run.database);
  if (!arguments.has("--db")) {
    const std::string suffix =
        fmt::format("shard-{}-of-{}.db", spec.run.shard->index, spec.run.shard->count);
    return {fs::path(usual).replace_extension(suffix), usual};
  }
  return {path, fs::exists(submissions_folder(path)) ? path : usual};
}

int run_config(const Arguments& arguments) {
  if (is_contest_file(arguments["CONFIG"])) return run_contest(arguments);
  const OutputFormat format = output_format(arguments);
  TournamentSpec spec = load_config(arguments["CONFIG"]);
  apply_setting_options(arguments, spec);
  apply_sharing_options(arguments, spec);
  const Databases paths = databases_for(arguments, spec);
  if (arguments.has("--dry-run")) {
    const Plan plan = plan_in_terminal(spec, paths);
    print_plan(plan, paths.results, format);
    for (const auto& warning : plan.warnings) warn(warning);
    return 0;
  }

  const RunResult result = run_in_terminal(spec, paths);
  print_standings(*result.database, result.tournament, format);
  print_faults(*result.database, result.tournament, true);
  return conclude_run(result);
}

}  // namespace

Command run_command() {
  return {
      .name = "run",
      .topic = Topic::playing,
      .summary =
          "Play a tournament or a contest's stages, or what is left, and print the standings",
      .parameters =
          Parameters{
              {"CONFIG", "", "The tournament's or the contest's YAML file"},
              {"--dry-run", "", "Check everything and show the plan; write nothing"},
              {"--shard", "I/N", "Play share I of N into a database of its own, to merge later"},
              {"--slurm", "", "Play on a Slurm cluster alone, as the config's `slurm:` says"},
              {"--db", "FILE", "The database, instead of the config's"}} +
          playing_options() + format_option(),
      .footer = "Ctrl-C is safe at any moment: the same command plays the games that are missing.",
      .run = run_config};
}

}  // namespace congkak::arena
