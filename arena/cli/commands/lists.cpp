#include "arena/reports/lists.hpp"

#include "arena/cli/common_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/common/words.hpp"
#include "arena/reports/match_report.hpp"
#include "arena/store/tunes.hpp"

namespace congkak::arena {
namespace {

int run_tournaments(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const auto database = read_results(arguments);
  const auto sheet = format == OutputFormat::table ? tournaments_table : tournaments_sheet;
  print_findings(sheet(*database, chosen_tournaments(arguments, *database)), format, *database,
                 "tournaments");
  if (const auto tunes = std::ssize(tune_names(*database));
      tunes > 0 && format == OutputFormat::table)
    note("`congkak tunes` lists " + counted(tunes, "tune") + ".");
  return 0;
}

int run_bots(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const auto database = read_results(arguments);
  if (arguments.has("--attempts")) {
    if (arguments.has("--tournament"))
      throw InputError("give --attempts or --tournament, not both");
    print_findings(attempts_sheet(*database), format, *database, "submissions");
    return 0;
  }
  std::optional<StoredTournament> tournament;
  if (const auto name = arguments.text("--tournament"))
    tournament = require_tournament(*database, name);
  print_findings(bots_sheet(*database, tournament, format == OutputFormat::table), format,
                 *database, "bots");
  return 0;
}

int run_h2h(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  if (arguments["A"] == arguments["B"]) throw InputError("A and B must be two different bots");
  const auto database = read_results(arguments);

  print_findings(
      head_to_head(*database, chosen_tournaments(arguments, *database),
                   require_bot(*database, arguments["A"]), require_bot(*database, arguments["B"])),
      format, *database, "games between them");
  return 0;
}

int run_history(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const auto database = read_results(arguments);
  const Transaction snapshot(*database, Transaction::Kind::reading);
  SubmissionRef bot = parse_bot_version(arguments["BOT"]);
  bot.name = require_bot(*database, bot.name);
  print_findings(history_sheet(*database, chosen_tournaments(arguments, *database), bot), format,
                 *database, "rated tournaments of " + arguments["BOT"]);
  return 0;
}

}  // namespace

Command tournaments_command() {
  return {.name = "tournaments",
          .summary = "List the tournaments and how far they are",
          .parameters = results_options(),
          .run = run_tournaments};
}

Command bots_command() {
  return {.name = "bots",
          .summary = "List the bots and their versions, and refused submissions",
          .parameters =
              Parameters{{"--attempts", "", "Every submission, with its time and any refusal"}} +
              results_options(),
          .run = run_bots};
}

Command h2h_command() {
  return {.name = "h2h",
          .summary = "Show one bot's results against another",
          .parameters = Parameters{{"A", "", "A bot's name"}, {"B", "", "Its opponent's"}} +
                        results_options(),
          .run = run_h2h};
}

Command history_command() {
  return {
      .name = "history",
      .summary = "Show a bot's rating from tournament to tournament",
      .parameters =
          Parameters{{"BOT", "", "A bot's name, or NAME@N for one version"}} + results_options(),
      .footer =
          "elo is within one tournament. overall is the version's rating in `standings --all`, so\n"
          "it can be compared between rows with the same rules and time. rank is by rating; place\n"
          "is where a Swiss or a knockout itself put the bot.",
      .run = run_history};
}

}  // namespace congkak::arena
