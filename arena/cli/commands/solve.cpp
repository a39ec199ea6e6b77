#include <chrono>

#include <fmt/format.h>

#include "arena/cli/commands/solver_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/signals.hpp"
#include "arena/common/errors.hpp"
#include "arena/common/stop.hpp"
#include "arena/common/words.hpp"
#include "arena/reports/analysis/solution_report.hpp"
#include "arena/reports/analysis/test_set.hpp"

namespace congkak::arena {
namespace {

using Seconds = std::chrono::duration<double>;

void require_solvable(const State& state) {
  if (state.over() || search::in_last_round(state)) return;
  throw InputError(fmt::format(
      "only a game's last round can be solved, and this is round {} of {}; use rounds=1, "
      "or steps that lead into the last round",
      state.round, state.rules.rounds));
}

search::Limits solve_limits(const Arguments& arguments) {
  search::Limits limits;
  if (const auto nodes = arguments.integer("--nodes", 1, INT64_MAX)) {
    limits.nodes = static_cast<std::uint64_t>(*nodes);
  }
  const auto seconds =
      quantity(arguments, "--time", {{"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}}, 1e-3, 1e8,
               "a time of 1ms or more, such as 500ms, 30s, 5m or 2h");
  if (seconds) {
    limits.deadline = search::Clock::now() +
                      std::chrono::duration_cast<search::Clock::duration>(Seconds(*seconds));
  }
  return limits;
}

std::string solve_status(const search::Solution& solution, double seconds) {
  return fmt::format("{} of {} solved, value {}, {} in {:.{}f} s", solution.solved_options(),
                     counted(std::ssize(solution.options), "step"), bounds_text(solution.value()),
                     counted(static_cast<std::int64_t>(solution.nodes), "position"), seconds,
                     seconds < 1 ? 3 : 1);
}

/// Prints a row for each row of the file as soon as it is solved. All share the solver's memory.
int solve_file(const Arguments& arguments, OutputFormat format) {
  for (const std::string option : {"--moves", "--position"}) {
    if (arguments.has(option))
      throw InputError("--positions gives the positions, so leave out " + option);
  }
  std::vector<TestPosition> positions;
  read_positions(arguments["--positions"], rules_from(arguments), goal_from(arguments),
                 [&](const TestPosition& one) {
                   require_solvable(one.state);
                   positions.push_back(one);
                 });
  solve_limits(arguments);  // refuses bad limits before anything is printed
  const SolverResources resources = solver_resources(arguments);
  const std::stop_token stop = stop_on_signals();
  const auto goes_on = [&](const search::Solution&) { return !stop.stop_requested(); };
  const auto for_each_row = [&](const RowVisitor& visit) {
    for (std::size_t i = 0; i < positions.size() && !stop.stop_requested(); ++i) {
      const TestPosition& one = positions[i];
      show_status(fmt::format("Solving position {} of {}", i + 1, positions.size()));
      const search::Solution solution =
          search::solve(one.state, *resources.knowledge,
                        {one.goal, solve_limits(arguments), resources.threads, goes_on});
      show_status("");
      visit(label_row(solution, one.goal));
    }
  };
  print_sheet({label_columns(), for_each_row}, format);
  flush_output();
  throw_if_stopped(stop);
  return 0;
}

int run_solve(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  if (arguments.has("--positions")) return solve_file(arguments, format);
  const State state = position_from(arguments).state;
  at_place("--rules", [&] { require_solvable(state); });
  const Goal goal = goal_from(arguments).value_or(Goal::win);
  const auto start = search::Clock::now();
  const auto elapsed = [&] { return Seconds(search::Clock::now() - start).count(); };
  const search::Limits limits = solve_limits(arguments);
  const SolverResources resources = solver_resources(arguments);
  const std::stop_token stop = stop_on_signals();

  double next_note = 10;
  const auto progress = [&](const search::Solution& so_far) {
    if (has_status_line()) {
      show_status(solve_status(so_far, elapsed()));
    } else if (elapsed() >= next_note) {
      note(solve_status(so_far, elapsed()));
      next_note *= 2;
    }
    return !stop.stop_requested();
  };
  const search::Solution solution =
      search::solve(state, *resources.knowledge, {goal, limits, resources.threads, progress});
  const double seconds = elapsed();
  show_status("");

  if (format == OutputFormat::json) print_record(solution_fields(solution, seconds), format);
  if (format == OutputFormat::csv) print_sheet(solution_sheet(solution), format);
  if (format == OutputFormat::table) {
    print(describe_solution(solution, goal) + "\n" + solve_status(solution, seconds) + ".\n");
  }
  flush_output();
  throw_if_stopped(stop);
  if (!solution.complete())
    note("Stopped at the limit; what is shown is proved, the rest is open.");
  return 0;
}

}  // namespace

Command solve_command() {
  return {
      .name = "solve",
      .topic = Topic::engine,
      .summary = "Prove who wins, and the value of each choice",
      .parameters =
          position_options() +
          Parameters{
              {"--positions", "FILE", "Solve each position of this file; the limits are for each"},
              {"--goal", "GOAL", "win (default), or seeds for the margin, which is harder"},
              {"--time", "TIME", "Stop after 500ms, 30s, 5m, 2h or a number of seconds"},
              {"--nodes", "N", "Stop after this many positions"}} +
          solver_options() + format_option(),
      .footer =
          "Values are south's. At a limit, or on Ctrl-C, it prints the bounds that are proved.\n"
          "Example: congkak solve --moves \"1+1 2+2\"",
      .run = run_solve};
}

}  // namespace congkak::arena
