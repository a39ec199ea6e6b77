#include <fmt/format.h>

#include "arena/cli/commands/solver_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/signals.hpp"
#include "arena/common/errors.hpp"
#include "arena/common/words.hpp"
#include "arena/reports/analysis/decision.hpp"
#include "arena/reports/analysis/review_report.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {
namespace {

void analyse_game(Reviewer& reviewer, const Database& database, const GameSummary& game, Goal goal,
                  OutputFormat format) {
  const Review review = reviewer.review(game.id);
  print_sheet(review_sheet(game, review, goal), format);
  if (review.empty()) {
    note(fmt::format("No bot made a choice in game {}.", game.id));
  } else if (format == OutputFormat::table) {
    print("\n" + review_summary(game, review, goal));
    const StoredGame stored = load_game(database, game.id);
    const Decision decision =
        decision_of(stored.record, load_verdicts(database, game.id, goal), goal);
    print(describe_decision(decision, stored, goal) + "\n");
  }
}

void analyse_tournament(Reviewer& reviewer, const Database& database, const Arguments& arguments,
                        Goal goal, OutputFormat format) {
  const StoredTournament tournament = require_tournament(database, arguments.text("--tournament"));
  const auto games = games_to_analyse(database, tournament.id, arguments.has("--retry"), goal);
  note(fmt::format("{}: {} to analyse.", tournament.name, counted(std::ssize(games), "game")));
  if (tournament.conditions.scoring == Scoring::seeds && !arguments.has("--goal")) {
    warn("these bots played for seeds, but their choices are judged by the win; add --goal seeds");
  }
  reviewer.review_all(games, [&](std::size_t done) {
    if (has_status_line()) show_status(fmt::format("{} of {} games", done, games.size()));
  });
  show_status("");
  print_findings(accuracy_sheet(load_accuracies(database, tournament.id, goal), goal), format,
                 database, "choices with anything at stake");
}

int run_analyze(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const auto id = arguments.integer("GAME", 1, INT64_MAX);
  const auto nodes = arguments.integer("--nodes", 1, INT64_MAX).value_or(kNodesForAChoice);
  const Goal goal = goal_from(arguments).value_or(Goal::win);
  const SolverResources resources = solver_resources(arguments);
  const auto database = change_results(arguments);

  Reviewer reviewer(
      *database, *resources.knowledge,
      {static_cast<std::uint64_t>(nodes), resources.threads, stop_on_signals(), goal});
  if (id) {
    analyse_game(reviewer, *database, load_summary(*database, *id, arguments.text("--tournament")),
                 goal, format);
  } else {
    analyse_tournament(reviewer, *database, arguments, goal, format);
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
              {"--goal", "GOAL",
               "win (default), or seeds to count the seeds that each choice lost"},
              {"--nodes", "N", "The most positions to search for a choice (default: 1000000)"},
              {"--retry", "", "Take up again the games that have an unknown verdict"}} +
          solver_options() + results_options(),
      .footer =
          "Values are the chooser's expected result, from -1 to 1, or its final lead in seeds.\n"
          "A choice kept that value, is a mistake, is unknown (not proved), or is free: forced,\n"
          "or in a game already decided or lost. A bot's share is kept / (kept + mistakes).\n"
          "The verdicts are stored, for each goal.",
      .run = run_analyze};
}

}  // namespace congkak::arena
