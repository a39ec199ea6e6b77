#include "arena/reports/analysis/positions.hpp"

#include "arena/cli/commands/solver_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/game_filter.hpp"

namespace congkak::arena {
namespace {

int run_positions(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const Goal goal = goal_from(arguments).value_or(Goal::win);
  const bool mistakes_only = arguments.has("--mistakes");
  GameFilter filter = game_filter_from(arguments);
  filter.id = arguments.integer("--game", 1, INT64_MAX);
  const auto database = read_results(arguments);
  require_filter_names(filter, *database);
  if (filter.id) load_summary(*database, *filter.id, filter.tournament);  // throws if there is none
  const std::string analysis = goal == Goal::win ? "analyze" : "analyze --goal seeds";
  print_findings(positions_sheet(*database, filter, goal, mistakes_only), format, *database,
                 mistakes_only
                     ? "such mistakes among the choices that `congkak " + analysis + "` has judged"
                     : "such choices");
  return 0;
}

}  // namespace

Command positions_command() {
  return {
      .name = "positions",
      .topic = Topic::writing_bots,
      .summary = "List the choices in stored games, to study, test or train on",
      .parameters =
          Parameters{{"--mistakes", "", "Only the mistakes that `congkak analyze` has found"},
                     {"--goal", "GOAL", "Whose verdicts to show: win (default) or seeds"},
                     {"--game", "ID", "Only this game's"},
                     {"--tournament", "NAME", "Only this tournament's"}} +
          game_filter_options() + format_option() + database_options(),
      .footer =
          "With --bot, only that bot's choices. The other filters, --limit too, pick whole games.\n"
          "Example: congkak positions --bot mybot --mistakes --format csv > mistakes.csv",
      .run = run_positions};
}

}  // namespace congkak::arena
