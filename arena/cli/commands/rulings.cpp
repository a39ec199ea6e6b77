
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "arena/cli/common_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/contest_options.hpp"
#include "arena/cli/game_filter.hpp"
#include "arena/common/words.hpp"
#include "arena/config/config.hpp"
#include "arena/config/contest_file.hpp"
#include "arena/contest/actions/redoing.hpp"
#include "arena/contest/actions/ruling_actions.hpp"
#include "arena/formats/format.hpp"
#include "arena/store/games.hpp"
#include "arena/store/run_lock.hpp"
#include "arena/tournament/planned_entries.hpp"

namespace congkak::arena {
namespace {

Parameters ruling_options() {
  return Parameters{
             {"--note", "TEXT", "Why; kept with the ruling"},
             {"--undo", "", "Take the ruling back"},
             {"--tournament", "NAME",
              "Where (default: the config's tournament or whole contest, else the latest)"}} +
         database_options();
}

/// Where a ruling on the bot applies. It is empty for the whole contest of `--config`.
std::string tournament_of_bot(const Arguments& arguments, const Database& database,
                              const std::string& bot) {
  if (const auto name = arguments.text("--tournament")) return *name;
  if (const auto config = arguments.text("--config")) {
    if (is_contest_file(*config)) return "";
    if (const auto named = find_tournament(database, name_of_config(*config))) return named->name;
  }
  const auto latest = latest_tournament_of(database, bot);
  if (!latest) throw InputError(in_quotes(bot) + " has played in no tournament yet");
  return *latest;
}

/// Without its tournament. `contest` must outlive it.
Ruling ruling_from(const Arguments& arguments, const std::optional<ContestSpec>& contest) {
  return {.note = arguments.text("--note").value_or(""),
          .undo = arguments.has("--undo"),
          .contest = contest ? &*contest : nullptr};
}

int print_ruling(const Database& database, const Ruling& ruling, const RulingResult& result) {
  print(result.done + "\n");
  if (!result.note.empty()) print(result.note + "\n");
  if (result.finished) return 0;
  const auto tournament = find_tournament(database, ruling.tournament);
  if (!tournament || tournament->purpose.role == Role::stage) {
    print("`congkak run` or the host plays the games that are missing.\n");
  } else if (is_running(database.path(), ruling.tournament)) {
    print("The run that is under way plays the games that are missing.\n");
  } else if (tournament->purpose.role == Role::ladder) {
    print("`congkak host` plays the games that are missing.\n");
  } else {
    print("Run the tournament again to play the games that are missing.\n");
  }
  return 0;
}

int run_disqualify(const Arguments& arguments) {
  const auto contest = contest_if_given(arguments);
  const auto database = change_results(arguments);
  Ruling ruling = ruling_from(arguments, contest);
  const std::string bot = bot_ruled_on(*database, ruling.contest, arguments["BOT"]);
  ruling.tournament = tournament_of_bot(arguments, *database, bot);
  return print_ruling(*database, ruling, rule_disqualified(*database, ruling, bot));
}

/// The bot as its files are now, if `--config` is a tournament that starts it by a command.
std::optional<BotVersion> edited_bot(const Arguments& arguments, const Database& database,
                                     const std::string& bot) {
  const auto config = arguments.text("--config");
  if (!config || is_contest_file(*config)) return std::nullopt;
  const TournamentSpec spec = load_config(*config);
  const auto entry = std::ranges::find(spec.bots, bot, &BotSpec::name);
  if (entry == spec.bots.end() || entry->submitted) return std::nullopt;
  EntryPlanner planner(spec, database.path());
  return at_place(entry->place, [&] { return planner.examine(*entry).entry.version; });
}

int run_replace(const Arguments& arguments) {
  const auto contest = contest_if_given(arguments);
  const auto database = change_results(arguments);
  Ruling ruling = ruling_from(arguments, contest);
  SubmissionRef bot = parse_bot_version(arguments["BOT"]);
  bot.name = bot_ruled_on(*database, ruling.contest, bot.name);
  ruling.tournament = tournament_of_bot(arguments, *database, bot.name);
  const auto edited =
      bot.version || ruling.undo ? std::nullopt : edited_bot(arguments, *database, bot.name);
  return print_ruling(*database, ruling, rule_replaced(*database, ruling, bot, edited));
}

std::set<std::int64_t> named_games(const Arguments& arguments) {
  std::set<std::int64_t> ids;
  for (const auto& word : arguments.all("GAME")) {
    Arguments one;
    one.set("GAME", {word});
    ids.insert(one.integer("GAME", 1, INT64_MAX).value());
  }
  return ids;
}

std::string tournament_to_void_in(const Arguments& arguments, const Database& database,
                                  const std::set<std::int64_t>& ids, const GameFilter& filter) {
  if (!ids.empty()) return load_summary(database, *ids.begin(), filter.tournament).tournament;
  if (filter.tournament) return *filter.tournament;
  if (filter.bot) return tournament_of_bot(arguments, database, *filter.bot);
  const auto config = arguments.text("--config");
  if (!config) return require_tournament(database, std::nullopt).name;
  return is_contest_file(*config) ? "" : require_tournament(database, name_of_config(*config)).name;
}

int run_void(const Arguments& arguments) {
  const std::set<std::int64_t> ids = named_games(arguments);
  const bool has_filter = std::ranges::any_of(
      game_filter_options(), [&](const Parameter& option) { return arguments.has(option.name); });
  if (ids.empty() != has_filter)
    throw InputError("give either the ids of games, or filters such as --bot NAME --reason crash");
  GameFilter filter = game_filter_from(arguments);
  const auto contest = contest_if_given(arguments);
  const auto database = change_results(arguments);
  Ruling ruling = ruling_from(arguments, contest);
  for (auto* name : {&filter.bot, &filter.opponent}) {
    if (*name) *name = bot_ruled_on(*database, ruling.contest, **name);
  }
  require_filter_names(filter, *database);
  ruling.tournament = tournament_to_void_in(arguments, *database, ids, filter);
  return print_ruling(*database, ruling, rule_void(*database, ruling, ids, filter));
}

int run_redo(const Arguments& arguments) {
  const ContestSpec contest = contest_from(arguments);
  const Redone redone = redo_stage(*change_results(arguments), contest, arguments["TOURNAMENT"]);
  print(redone.done + "\n");
  if (!redone.note.empty()) print(redone.note + "\n");
  print("`congkak run` or the host plays it under the present settings.\n");
  return 0;
}

}  // namespace

Command disqualify_command() {
  return {
      .name = "disqualify",
      .topic = Topic::organising,
      .summary = "Take a bot out of a tournament or a contest; its games are kept, but not rated",
      .parameters = Parameters{{"BOT", "", "Its name"}} + ruling_options(),
      .footer = "In a Swiss or a knockout it loses all its matches, which can change later rounds.",
      .run = run_disqualify};
}

Command replace_command() {
  return {.name = "replace",
          .topic = Topic::organising,
          .summary = "Have another version of a bot play its games again",
          .parameters = Parameters{{"BOT", "", "NAME@N; or NAME for its latest submission"}} +
                        ruling_options(),
          .footer = "For a bot given by command, NAME with --config means the bot as it is now.",
          .run = run_replace};
}

Command void_command() {
  return {
      .name = "void",
      .topic = Topic::organising,
      .summary = "Strike out games, so that they are played again",
      .parameters = Parameters{{.name = "GAME",
                                .help = "Its id; or choose by the filters of `congkak games`",
                                .optional = true,
                                .repeated = true}} +
                    game_filter_options() + ruling_options(),
      .footer =
          "The games of each tournament are one ruling. --undo on any of them takes it all back.",
      .run = run_void};
}

Command redo_command() {
  return {
      .name = "redo",
      .topic = Topic::organising,
      .summary = "Set a stage's games aside, so that it is played under the present settings",
      .parameters = Parameters{{"TOURNAMENT", "", "A stage's name, or ladder"}} + contest_options(),
      .footer = "Games and rulings are kept. It and the stages that it seeds go back to hidden.",
      .run = run_redo};
}

}  // namespace congkak::arena
