#include <algorithm>

#include <fmt/format.h>

#include "arena/cli/commands/lone_bot.hpp"
#include "arena/cli/commands/solver_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/setting_options.hpp"
#include "arena/cli/signals.hpp"
#include "arena/common/hash.hpp"
#include "arena/common/stop.hpp"
#include "arena/common/words.hpp"
#include "arena/config/bot_file.hpp"
#include "arena/config/overrides.hpp"
#include "arena/games/asker.hpp"
#include "arena/reports/analysis/answer_report.hpp"
#include "arena/reports/analysis/review.hpp"
#include "arena/reports/analysis/test_report.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {
namespace {

Parameters judging_options() {
  return Parameters{{"--seed", "S", "For other random choices by the bot"},
                    {"--solver-nodes", "N",
                     "The most positions to search for a verdict (default: 1000000)"}} +
         solver_options() + format_option();
}

JudgeSettings judge_settings(const Arguments& arguments, const SolverResources& resources) {
  const auto nodes = arguments.integer("--solver-nodes", 1, INT64_MAX).value_or(kNodesForAChoice);
  return {static_cast<std::uint64_t>(nodes), resources.threads, stop_on_signals()};
}

/// The bot's seed depends only on the position and `--seed`, so `ask` can repeat an answer that
/// `test` found.
std::uint32_t seed_at(const Arguments& arguments, const State& state) {
  return static_cast<std::uint32_t>(
      hash_fields({arguments.text("--seed").value_or(""), to_full_position(state)}) >> 33);
}

Seat seat_to_ask(const Arguments& arguments, const State& state, Seat if_blind) {
  if (state.over())
    throw InputError("the game is over in this position, so there is nothing to ask");
  const auto given = arguments.one_of("--seat", {"south", "north"});
  if (!given) return state.turn == Turn::both ? if_blind : state.chooser();
  if (state.to_choose(static_cast<Seat>(*given))) return static_cast<Seat>(*given);
  throw InputError(fmt::format("--seat: only {} chooses here", to_string(state.chooser())));
}

/// Uses a stored game's time control, unless the command line gives one.
void take_stored_time(const Arguments& arguments, const std::string& time, RunSpec& settings) {
  if (arguments.has("--move-ms") || arguments.has("--clock-ms") || arguments.has("--nodes")) return;
  std::vector<Override> overrides;
  for (const auto field : split(time, ",")) {
    const auto parts = split(field, "=");
    overrides.push_back(
        {"the game's time", "time", std::string(parts.front()), std::string(parts.back())});
  }
  apply_overrides(overrides, settings);
}

void take_stored_position(const Arguments& arguments, AskedPosition& asked, RunSpec& settings) {
  const auto id = arguments.integer("--game", 1, INT64_MAX);
  const auto step = arguments.integer("--step", 1, INT32_MAX);
  if (!id || !step)
    throw InputError("--game and --step go together; `congkak positions` lists them");
  for (const std::string option : {"--moves", "--position", "--rules"}) {
    if (arguments.has(option))
      throw InputError("--game gives the position and the rules, so leave out " + option);
  }
  const auto database = read_results(arguments);
  const GameSummary game = load_summary(*database, *id);
  Review choices = choices_in(*database, game);
  std::erase_if(choices, [&](const ReviewedChoice& choice) { return choice.step != *step; });
  if (choices.empty()) {
    throw InputError(
        fmt::format("--step: no bot chose at step {0} of game {1}; `congkak positions --game {1}` "
                    "lists the choices",
                    *step, *id));
  }
  asked.state = choices.front().state;
  asked.seat =
      seat_to_ask(arguments, asked.state, game.bots.north == asked.bot ? Seat::north : Seat::south);
  asked.played_hole = std::ranges::find(choices, asked.seat, &ReviewedChoice::seat)->hole;
  const StoredTournament tournament = require_tournament(*database, game.tournament);
  asked.goal = goal_of(tournament.conditions.scoring);
  const Entry* entry = tournament.current_entry(game.bots[asked.seat]);
  take_stored_time(arguments, entry != nullptr ? entry->time : tournament.conditions.time,
                   settings);
}

int run_ask(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  RunSpec settings = settings_from(arguments);
  AskedPosition asked{.bot = name_from_argument(arguments["CMD"])};
  if (arguments.has("--game") || arguments.has("--step")) {
    take_stored_position(arguments, asked, settings);
  } else {
    asked.state = position_from(arguments).state;
    asked.seat = seat_to_ask(arguments, asked.state, Seat::south);
  }
  asked.goal = goal_from(arguments).value_or(asked.goal);
  const SolverResources resources = solver_resources(arguments);
  JudgeSettings judging = judge_settings(arguments, resources);
  judging.goal = asked.goal;

  Asker asker(launch_of_lone_bot(arguments["CMD"], settings, arguments), settings.conditions.time,
              /*freeze=*/false, judging.stop);
  asked.reply = asker.ask(asked.state, asked.seat, asked.goal, seed_at(arguments, asked.state));
  asker.quit();
  asked.question = asker.question();
  asked.errors = asker.errors();
  if (const auto* answer = std::get_if<Answer>(&asked.reply))
    asked.judgement =
        judge_choice(asked.state, asked.seat, answer->hole, *resources.knowledge, judging);
  throw_if_stopped(judging.stop);
  format == OutputFormat::table ? print(describe_answer(asked))
                                : print_record(answer_fields(asked), format);
  return 0;
}

TestResult ask_all_positions(const Arguments& arguments, const std::string& bot,
                             const Launch& launch, const TestSet& set,
                             const SolverResources& resources) {
  const JudgeSettings judging = judge_settings(arguments, resources);
  TestResult result{name_from_argument(bot)};
  if (!launch.options.empty()) result.bot += " " + options_text(launch.options);
  const auto show_progress = [&](const char* what, std::size_t done) {
    if (has_status_line())
      show_status(fmt::format("{} {}: {} of {}", what, result.bot, done, set.size()));
  };
  Asker asker(launch, settings_from(arguments).conditions.time, /*freeze=*/false, judging.stop);
  for (const TestPosition& one : set) {
    show_progress("Asking", result.answers.size());
    Reply reply = asker.ask(one.state, one.seat, one.goal, seed_at(arguments, one.state));
    if (const auto* fault = std::get_if<Fault>(&reply);
        fault != nullptr && fault->reason == Reason::startup)
      throw Failure(fmt::format("{} does not start: {}; `congkak check` tells more", result.bot,
                                fault->detail));
    result.answers.push_back({std::move(reply)});
  }
  asker.quit();
  judge_answers(set, result, *resources.knowledge, judging,
                [&](std::size_t done) { show_progress("Judging", done); });
  show_status("");
  return result;
}

int run_test(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const RunSpec settings = settings_from(arguments);
  const TestSet set =
      load_test_set(arguments["FILE"], settings.conditions.rules, goal_from(arguments));
  const Launch launch = launch_of_lone_bot(arguments["CMD"], settings, arguments);
  auto other = arguments.text("--against");
  if (!other && arguments.has("--against-option")) other = arguments["CMD"];
  const Launch other_launch =
      other ? launch_of_lone_bot(*other, settings, arguments, "--against-option") : Launch();
  const SolverResources resources = solver_resources(arguments);

  TestReport report{set, ask_all_positions(arguments, arguments["CMD"], launch, set, resources)};
  if (other) report.other = ask_all_positions(arguments, *other, other_launch, set, resources);
  if (format == OutputFormat::json) {
    print_record(report.fields(), format);
    return 0;
  }
  if (format == OutputFormat::table) print(report.heading() + "\n");
  print_sheet(report.by_phase(), format);
  if (format == OutputFormat::table) print(report.examples());
  return 0;
}

}  // namespace

Command ask_command() {
  return {.name = "ask",
          .topic = Topic::writing_bots,
          .summary = "Put one position to a bot, and let the solver judge its answer",
          .parameters =
              lone_bot_parameters() + bot_option() +
              Parameters{{"--game", "ID", "Take the position, goal and time from this stored game"},
                         {"--step", "N", "With --game: the position before this step"}} +
              position_options() +
              Parameters{{"--seat", "SEAT", "At a blind choice: south or north"},
                         {"--goal", "GOAL", "win or seeds (default: the game's, or win)"}} +
              judging_options() + database_options(),
          .footer =
              "Examples: congkak ask mybot --game 12 --step 7\n"
              "          congkak ask mybot --moves \"1+3 s3\"",
          .run = run_ask};
}

Command test_command() {
  return {
      .name = "test",
      .topic = Topic::writing_bots,
      .summary = "Put a file of positions to a bot, and count those in which it keeps the value",
      .parameters =
          lone_bot_parameters() + bot_option() +
          Parameters{{"FILE", "", "From `congkak positions`, as CSV or JSON"},
                     {"--against", "CMD", "Another version, to tell what got better or worse"},
                     {.name = "--against-option",
                      .value = "NAME=VALUE",
                      .help = "An option for that version, which without --against is the same bot",
                      .repeated = true},
                     {"--goal", "GOAL", "win or seeds (default: the file's, or win)"},
                     {"--rules", "RULES", "For a file without a column of rules"}} +
          judging_options(),
      .footer = "Example: congkak test mybot mistakes.csv --against old",
      .run = run_test};
}

}  // namespace congkak::arena
