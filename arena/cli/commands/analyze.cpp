#include <fmt/format.h>

#include "arena/cli/commands/solver_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/signals.hpp"
#include "arena/common/errors.hpp"
#include "arena/common/words.hpp"
#include "arena/reports/analysis/review_report.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {
namespace {

constexpr std::int64_t kNodesForAChoice = 1'000'000;

void analyse_game(Reviewer& reviewer, const GameSummary& game, OutputFormat format) {
  const Review review = reviewer.review(game.id);
  print_sheet(review_sheet(game, review), format);
  if (review.empty()) {
    note(fmt::format("No bot made a choice in game {}.", game.id));
  } else if (format == OutputFormat::table) {
    print("\n" + review_summary(game, review));
  }
}

void analyse_tournament(Reviewer& reviewer, const Database& database, const Arguments& arguments,
                        OutputFormat format) {
  const StoredTournament tournament = require_tournament(database, arguments.text("--tournament"));
  const auto games = games_to_analyse(database, tournament.id, arguments.has("--retry"));
  note(fmt::format("{}: {} to analyse.", tournament.spec.name, counted(std::ssize(games), "game")));
  if (tournament.spec.scoring == Scoring::seeds) {
    warn("these bots played for seeds, but their choices are judged by the win");
  }
  reviewer.review_all(games, [&](std::size_t done) {
    if (has_status_line()) show_status(fmt::format("{} of {} games", done, games.size()));
  });
  show_status("");
  print_findings(accuracy_sheet(load_accuracies(database, tournament.id)), format, database,
                 "choices with anything at stake");
}

int run_analyze(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const auto id = arguments.integer("GAME", 1, INT64_MAX);
  const auto nodes = arguments.integer("--nodes", 1, INT64_MAX).value_or(kNodesForAChoice);
  const SolverResources resources = solver_resources(arguments);
  const auto database = change_results(arguments);

  Reviewer reviewer(*database, *resources.knowledge,
                    {static_cast<std::uint64_t>(nodes), resources.threads, stop_on_signals()});
  if (id) {
    analyse_game(reviewer, load_summary(*database, *id, arguments.text("--tournament")), format);
  } else {
    analyse_tournament(reviewer, *database, arguments, format);
  }
  return 0;
}

}  // namespace

Command analyze_command() {
  return {
      .name = "analyze",
      .summary = "Let the solver judge each choice of a game, or of a whole tournament",
      .parameters =
          Parameters{
              {.name = "GAME",
               .help = "Its id; without one, every game of the tournament that ran last",
               .optional = true},
              {"--nodes", "N", "The most positions to search for a choice (default: 1000000)"},
              {"--retry", "", "Take up again the games that have an unknown verdict"}} +
          solver_options() + results_options(),
      .footer =
          "Values are the chooser's expected result, from -1 to 1. A choice kept that value, is a\n"
          "mistake, is unknown (not proved), or is free: forced, or in a game already decided or\n"
          "lost. A bot's share is kept / (kept + mistakes). The verdicts are stored.",
      .run = run_analyze};
}

}  // namespace congkak::arena
