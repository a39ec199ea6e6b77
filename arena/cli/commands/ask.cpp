#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "arena/cli/commands/bot_argument.hpp"
#include "arena/cli/commands/lone_bot.hpp"
#include "arena/cli/commands/solver_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/setting_options.hpp"
#include "arena/cli/signals.hpp"
#include "arena/common/hash.hpp"
#include "arena/common/stop.hpp"
#include "arena/common/words.hpp"
#include "arena/games/asker.hpp"
#include "arena/reports/analysis/answer_report.hpp"
#include "arena/reports/analysis/bot_input.hpp"
#include "arena/reports/analysis/test_report.hpp"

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

/// Outside a stored game, the bot's seed depends only on the position and `--seed`, so `ask` can
/// repeat an answer that `test` found.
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

/// The game's requests for the seat to be asked, up to that of `--step`.
struct StoredQuestions {
  protocol::GameStart start;
  std::vector<SentRequest> requests;
};

/// Both seats, with the one that the asked bot most likely had in front.
std::vector<Seat> likely_seats(const StoredGame& game, const StoredSetup& setup,
                               const std::string& bot, bool is_step_of_fault) {
  std::vector<Seat> seats(kSeats.begin(), kSeats.end());
  std::ranges::stable_sort(seats, std::greater(), [&](Seat seat) {
    return std::tuple(setup.seeds[seat].has_value(), game.summary.bots[seat] == bot,
                      is_step_of_fault && game.record.faults[seat].has_value());
  });
  return seats;
}

StoredQuestions stored_questions(const Arguments& arguments, const std::string& bot,
                                 const TimeControl& given_time) {
  const auto id = arguments.integer("--game", 1, INT64_MAX);
  const auto step = arguments.integer("--step", 1, INT32_MAX);
  if (!id || !step)
    throw InputError("--game and --step go together; `congkak positions` lists them");
  for (const std::string option : {"--moves", "--position", "--rules"}) {
    if (arguments.has(option))
      throw InputError("--game gives the position and the rules, so leave out " + option);
  }
  const bool has_time =
      arguments.has("--move-ms") || arguments.has("--clock-ms") || arguments.has("--nodes");
  const auto given_seat = arguments.one_of("--seat", {"south", "north"});
  const auto database = read_results(arguments);
  const StoredGame game = load_replayable_game(*database, *id);
  const StoredSetup setup = SetupFinder(*database).setup_of(*id);
  PerSeat<TimeControl> time{given_time, given_time};
  if (!has_time) time = stored_times(setup);
  for (const Seat seat : kSeats) time[seat].grace_ms = given_time.grace_ms;
  const std::int64_t step_of_fault = std::ssize(game.record.log) + 1;

  for (const Seat seat : likely_seats(game, setup, bot, *step == step_of_fault)) {
    BotInput input = input_of(game, setup, seat, time);
    std::erase_if(input.requests, [&](const SentRequest& sent) { return sent.step > *step; });
    if (!input.start || input.requests.empty() || input.requests.back().step != *step) continue;
    const State& state = input.requests.back().question.request.state;
    if (given_seat && seat_to_ask(arguments, state, seat) != seat) continue;
    if (!setup.seeds[seat] && !arguments.has("--seed"))
      warn(
          "this database lacks the seed of this choice, so the bot gets another; it was made by "
          "the opponent in a download, or in a game of an erased team");
    if (!setup.seeds[seat] || arguments.has("--seed"))
      input.start->seed = seed_at(arguments, state);
    // The game's options were meant for the bot that played it.
    if (game.summary.bots[seat] != bot) input.start->options.clear();
    if (!arguments.has("--from-start")) input.requests = {input.requests.back()};
    return {*input.start, input.requests};
  }
  const bool has_fault = game.record.faults.south || game.record.faults.north;
  throw InputError(fmt::format(
      "--step: no bot was asked at step {0} of game {1}; `congkak positions --game {1}` lists the "
      "choices{2}",
      *step, *id,
      has_fault && *step != step_of_fault
          ? fmt::format(", and the fault came at step {}", step_of_fault)
          : ""));
}

/// Fills `asked` with the last request that the bot got, and its reply.
void ask_stored(StoredQuestions stored, const Launch& launch, Asker& asker, AskedPosition& asked) {
  for (const auto& [name, value] : launch.options) stored.start.options[name] = value;
  std::vector<Question> questions(stored.requests.size());
  std::ranges::transform(stored.requests, questions.begin(), &SentRequest::question);
  const std::vector<Reply> replies = asker.ask_in_order(stored.start, questions);
  for (std::size_t i = 0; i + 1 < replies.size(); ++i) {
    if (std::get<Answer>(replies[i]).hole != stored.requests[i].hole)
      asked.differing_steps.push_back(stored.requests[i].step);
  }
  const SentRequest& last = stored.requests[replies.size() - 1];
  asked.state = last.question.request.state;
  asked.seat = stored.start.seat;
  asked.step = last.step;
  asked.played_hole = last.hole;
  asked.reply = replies.back();
}

int run_ask(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const RunSpec settings = settings_from(arguments);
  AskedPosition asked{.bot = bot_of_argument(arguments["CMD"]).name};
  std::optional<StoredQuestions> stored;
  if (arguments.has("--game") || arguments.has("--step")) {
    stored = stored_questions(arguments, asked.bot, settings.conditions.time);
    asked.goal = stored->start.goal = goal_from(arguments).value_or(stored->start.goal);
  } else {
    if (arguments.has("--from-start")) throw InputError("--from-start needs --game and --step");
    asked.state = position_from(arguments).state;
    asked.seat = seat_to_ask(arguments, asked.state, Seat::south);
    asked.goal = goal_from(arguments).value_or(Goal::win);
  }
  const SolverResources resources = solver_resources(arguments);
  JudgeSettings judging = judge_settings(arguments, resources);
  judging.goal = asked.goal;

  const Launch launch = launch_of_lone_bot(arguments["CMD"], settings, arguments);
  Asker asker(launch, settings.conditions.time, /*freeze=*/false, judging.stop);
  if (stored) {
    ask_stored(*stored, launch, asker, asked);
  } else {
    asked.reply = asker.ask(asked.state, asked.seat, asked.goal, seed_at(arguments, asked.state));
  }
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
  TestResult result{bot_of_argument(bot).name};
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
              Parameters{
                  {"--game", "ID", "Take the position, goal, time and seed from this stored game"},
                  {"--step", "N",
                   "With --game: the request of this step, which may be that of a fault"},
                  {"--from-start", "", "With --game: first send all the bot's earlier requests"}} +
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
