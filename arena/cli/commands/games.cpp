#include <fmt/format.h>

#include "arena/cli/common_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/game_filter.hpp"
#include "arena/common/model/enum_words.hpp"
#include "arena/common/unicode.hpp"
#include "arena/reports/analysis/bot_input.hpp"
#include "arena/reports/game_report.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {
namespace {

int run_games(const Arguments& arguments) {
  const int format =
      arguments.one_of("--format", {"table", "csv", "json", "excel", "pgn"}).value_or(0);
  GameFilter filter = game_filter_from(arguments);
  const auto database = read_results(arguments);
  require_filter_names(filter, *database);
  if (format <= static_cast<int>(OutputFormat::excel)) {
    print_findings(games_sheet(*database, filter), static_cast<OutputFormat>(format), *database,
                   "such games");
    return 0;
  }
  for_each_game(*database, filter, [](const GameSummary& game) {
    if (game.status == "rated" && game.result != "none") print(pgn_of(game));
  });
  return 0;
}

/// `name` is a bot's name in the game, or else `south` or `north`.
Seat seat_called(const std::string& name, const GameSummary& game) {
  const PerSeat<std::string>& bots = game.bots;
  for (const Seat seat : kSeats) {
    if (bots[seat] == composed(name) && bots.south != bots.north) return seat;
  }
  for (const Seat seat : kSeats) {
    if (to_string(seat) == name) return seat;
  }
  throw InputError(fmt::format("--input: name one side of game {}: south or {}, north or {}",
                               game.id, in_quotes(bots.south), in_quotes(bots.north)));
}

void print_input(const Arguments& arguments, const Database& database, std::int64_t id) {
  if (arguments.has("--format"))
    throw InputError("--input prints the protocol's own lines, so leave out --format");
  const StoredGame game = load_replayable_game(database, id, arguments.text("--tournament"));
  const Seat seat = seat_called(arguments["--input"], game.summary);
  const StoredSetup setup = SetupFinder(database).setup_of(id);
  if (!setup.seeds[seat]) {
    throw InputError(fmt::format(
        "--input: this database lacks the seed that {} was sent; it was the opponent in a "
        "download, or played a team that has been erased",
        in_quotes(game.summary.bots[seat])));
  }
  print(to_lines(input_of(game, setup, seat, stored_times(setup))));
}

int run_show(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const std::int64_t id = arguments.integer("GAME", 1, INT64_MAX).value();
  const auto database = read_results(arguments);
  if (arguments.has("--input")) {
    print_input(arguments, *database, id);
    return 0;
  }
  try {
    const StoredGame game = load_game(*database, id, arguments.text("--tournament"));
    if (format == OutputFormat::table) print(describe_game(game, !arguments.has("--brief")));
    if (format == OutputFormat::csv) print_sheet(steps_sheet(game), format);
    if (format == OutputFormat::json) print_record(game_fields(game), format);
  } catch (const ParseError& error) {
    throw Failure("game " + std::to_string(id) + " is damaged: " + error.what());
  }
  return 0;
}

}  // namespace

Command games_command() {
  return {.name = "games",
          .summary = "List games",
          .parameters =
              Parameters{{"--tournament", "NAME", "Only this tournament's"}} +
              game_filter_options() +
              Parameters{{"--format", "FORMAT",
                          "table (default), csv, json, excel, or pgn for Ordo and BayesElo"}} +
              database_options(),
          .footer = "pgn holds the rated games that have a result, with south as White.",
          .run = run_games};
}

Command show_command() {
  return {.name = "show",
          .summary = "Go through a game step by step",
          .parameters = Parameters{{"GAME", "", "Its id, from `congkak games`"},
                                   {"--brief", "", "Without the boards"},
                                   {"--input", "BOT",
                                    "Print the lines that this bot, or south or north, was sent"}} +
                        results_options(),
          .footer = "Example: congkak show 12 --input mybot > input.txt",
          .run = run_show};
}

}  // namespace congkak::arena
