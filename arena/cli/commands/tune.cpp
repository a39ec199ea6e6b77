#include "arena/tournament/tuning/tune.hpp"

#include <fmt/format.h>

#include "arena/cli/common_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/printing.hpp"
#include "arena/cli/setting_options.hpp"
#include "arena/cli/terminal_run.hpp"
#include "arena/common/words.hpp"
#include "arena/config/tune_file.hpp"
#include "arena/reports/match_report.hpp"
#include "arena/reports/tune_report.hpp"
#include "arena/tournament/tournament_changed.hpp"

namespace congkak::arena {
namespace {

void print_tune(const Database& database, const StoredTune& tune, OutputFormat format) {
  const auto test = find_test(database, tune.id);
  if (format == OutputFormat::json) {
    Value::Object fields = tune_fields(database, tune);
    fields.push_back(
        {"test", test ? Value(match_report(database, *test, standings_of(database, *test)).fields())
                      : Value()});
    print_record(fields, format);
  } else if (format == OutputFormat::table) {
    print(fmt::format("{} (tune of {}, {}, {}; {} of {})\n\n", tune.name, tune.bot, tune.rules,
                      tune.time, with_commas(tune.now.pairs), counted(tune.planned, "pair")));
    print_sheet(parameters_sheet(tune), format);
    if (test) print("\n" + match_report(database, *test, standings_of(database, *test)).text());
    print("\n" + text_to_paste(tune));
  } else {
    print_sheet(parameters_sheet(tune), format);
  }
  if (test && !test->conclusion.empty()) note("Conclusion: " + test->conclusion + ".");
  for (const std::string& advice : tune_advice(tune)) warn(advice);
  if (tune.faults > 0) {
    warn(fmt::format(
        "{} had a fault in {} of the tune, each a loss for those values. The first was {}",
        tune.bot, counted(tune.faults, "game"), tune.first_fault));
  }
  if (test) print_faults(database, *test, true);
}

void print_tune_plan(const Plan& plan, const std::string& database, OutputFormat format) {
  const StoredTune& tune = plan.tune.value();
  if (format == OutputFormat::json) {
    print_record({{"name", tune.name},
                  {"bot", tune.bot},
                  {"options", tune.options},
                  {"rules", tune.rules},
                  {"time", tune.time},
                  {"scoring", tune.scoring},
                  {"openings", tune.openings},
                  {"database", database},
                  {"pairs", tune.now.pairs},
                  {"planned", tune.planned},
                  {"concurrency", plan.concurrency},
                  {"details", to_value(parameters_sheet(tune))}},
                 format);
    return;
  }
  if (format == OutputFormat::table) {
    print(fmt::format(
        "Tune         {}, of {} {}\nRules        {}, scoring {}, openings {}, {}\nDatabase     {}\n"
        "Pairs        {}, {} stored\nConcurrency  {}\n\n",
        tune.name, tune.bot, tune.options, tune.rules, tune.scoring, tune.openings, tune.time,
        database, with_commas(tune.planned), with_commas(tune.now.pairs), plan.concurrency));
  }
  Sheet sheet = parameters_sheet(tune);
  for (Column& column : sheet.columns) {
    const bool is_result = column.key == "noise" || column.key == "moved" || column.key == "bound";
    column.look = is_result ? Column::Look::hidden : Column::Look::plain;
  }
  print_sheet(sheet, format);
}

/// Returns false if the test was interrupted.
bool test_tuned_values(const TuneSpec& spec, const StoredTune& tune, const std::string& path) {
  const auto test = test_of_tuned_values(spec, tune);
  if (test) return !run_in_terminal(*test, {path, path}).tournament.finished.empty();
  if (spec.format.sprt) note("No value has changed, so there is nothing to test.");
  return true;
}

int tune_and_test(const TuneSpec& spec, const std::string& path, OutputFormat format) {
  const TuneResult result = tune_in_terminal(spec, path);
  const StoredTune& tune = result.tune;
  if (result.played == 0 && !tune.finished.empty()) {
    note(fmt::format("The tune {} has played all its pairs. To start another, add --name NEW-NAME.",
                     in_quotes(tune.name)));
  }
  const bool complete = !tune.finished.empty() && test_tuned_values(spec, tune, path);
  print_tune(*result.database, tune, format);
  if (!complete) note("Interrupted. The results so far are stored; the same command plays on.");
  return complete ? 0 : 130;
}

int run_tune_file(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  TuneSpec spec = load_tune_file(arguments["FILE"]);
  apply_setting_options(arguments, spec);
  spec.pairs = arguments.integer("--pairs", 1, kMostTunePairs).value_or(spec.pairs);
  const std::string path = database_path(arguments, spec.run.database);
  try {
    if (!arguments.has("--dry-run")) return tune_and_test(spec, path, format);
    const Plan plan = plan_tune(spec, path);
    print_tune_plan(plan, path, format);
    for (const auto& warning : plan.warnings) warn(warning);
    return 0;
  } catch (const TournamentChanged& changed) {
    throw InputError(
        fmt::format("{}\nChange it back, start another tune with --name, or start afresh: congkak "
                    "delete {} --db {}",
                    changed.what(), shell_quoted(spec.name), shell_quoted(path)));
  }
}

int run_tunes(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const auto database = read_results(arguments);
  const Transaction snapshot(*database, Transaction::Kind::reading);
  if (const auto name = arguments.text("NAME")) {
    print_tune(*database, require_tune(*database, *name), format);
  } else {
    print_findings(tunes_sheet(*database), format, *database, "tunes");
  }
  return 0;
}

}  // namespace

Command tune_command() {
  return {
      .name = "tune",
      .topic = Topic::writing_bots,
      .summary = "Find better values for a bot's options by self-play, and test them",
      .parameters =
          Parameters{{"FILE", "", "The tune's YAML file, with `bot` and `parameters`"},
                     {"--pairs", "N", "Pairs of games to tune with, instead of the file's"},
                     {"--seed", "S", "Any text; with --concurrency 1, makes the tune repeatable"},
                     {"--dry-run", "", "Check everything and show the plan; write nothing"},
                     {"--db", "FILE", "The database, instead of the file's"}} +
          playing_options() + format_option(),
      .footer =
          "Ctrl-C is safe at any moment: the same command plays on.\n"
          "Example: congkak tune configs/tune.yaml",
      .run = run_tune_file};
}

Command tunes_command() {
  return {.name = "tunes",
          .summary = "List the tunes, or show the values that one has found",
          .parameters = Parameters{{.name = "NAME", .help = "The tune to show", .optional = true}} +
                        database_options() + format_option(),
          .run = run_tunes};
}

}  // namespace congkak::arena
