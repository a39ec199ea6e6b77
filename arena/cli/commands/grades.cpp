#include <map>
#include <set>

#include <fmt/format.h>

#include "arena/cli/commands/all_commands.hpp"
#include "arena/cli/commands/solver_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/contest_options.hpp"
#include "arena/cli/signals.hpp"
#include "arena/common/files.hpp"
#include "arena/common/private_files.hpp"
#include "arena/common/words.hpp"
#include "arena/config/source.hpp"
#include "arena/games/transcript.hpp"
#include "arena/reports/analysis/review.hpp"
#include "arena/reports/contest_report.hpp"
#include "arena/reports/people_report.hpp"
#include "arena/store/verdicts.hpp"
#include "arena/web/feedback.hpp"

namespace congkak::arena {

namespace {

int run_grades(const Arguments& arguments) {
  arguments.one_of("--format", {"table", "csv", "json", "excel", "canvas", "moodle"});
  const std::string site = lowercase(arguments.text("--format").value_or(""));
  const bool is_for_site = site == "canvas" || site == "moodle";
  const OutputFormat format = is_for_site ? OutputFormat::csv : output_format(arguments);
  const bool by_person = is_by_person(arguments);
  const ContestSpec contest = contest_from(arguments);
  const auto database = read_results(arguments);
  const Transaction snapshot(*database, Transaction::Kind::reading);
  const Grades grades = grade_contest(*database, contest);
  if (is_for_site) {
    const GradeImport file = (site == "canvas" ? canvas_import : moodle_import)(contest, grades);
    print_sheet(file.sheet, format);
    for (const std::string& warning : file.warnings) warn(warning);
  } else {
    const bool nested = format == OutputFormat::json;
    print_findings(by_person ? grades_by_person(contest, grades, nested)
                             : grades_sheet(contest, grades, nested),
                   format, *database, "teams");
  }
  for (const std::string& warning : grades.warnings) warn(warning);
  return 0;
}

int run_feedback(const Arguments& arguments) {
  const ContestSpec contest = contest_from(arguments);
  const fs::path folder = arguments["DIR"];
  if (folder.empty() || (fs::exists(folder) && !fs::is_directory(folder)))
    throw InputError("DIR needs a folder's name");
  const auto count = static_cast<int>(arguments.integer("--games", 0, 100).value_or(6));
  const auto nodes =
      static_cast<std::uint64_t>(arguments.integer("--nodes", 1, INT64_MAX).value_or(30'000));
  const SolverResources resources = solver_resources(arguments, nodes);
  const auto database = change_results(arguments);
  const Grades grades = grade_contest(*database, contest);

  std::vector<std::vector<std::int64_t>> games;
  std::map<Goal, std::set<std::int64_t>> unjudged;
  for (const Grade& grade : grades.of_teams) {
    for (const auto id :
         games.emplace_back(games_to_learn_from(*database, contest, grade, count))) {
      const Goal goal = goal_of_game(*database, id);
      if (load_verdicts(*database, id, goal).empty()) unjudged[goal].insert(id);
    }
  }
  for (const auto& [goal, of_goal] : unjudged) {
    const std::vector ids(of_goal.begin(), of_goal.end());
    Reviewer(*database, *resources.knowledge, {nodes, resources.threads, stop_on_signals(), goal})
        .review_all(ids, [&](std::size_t done) {
          show_status(fmt::format("Analysing game {} of {}", done + 1, ids.size()));
        });
  }
  show_status("");

  create_private_folder(folder);
  std::set<std::string> taken;
  for (std::size_t i = 0; i < games.size(); ++i) {
    std::string name = as_file_name(grades.of_teams[i].team.name);
    replace_all(name, "%20", " ");
    // The pages may be copied to a file system that ignores case in names.
    while (!taken.insert(lowercase(name)).second) name += '_';
    const fs::path page = folder / (name + ".html");
    create_private_file(page);
    write_file(page, feedback_page(*database, contest, grades, grades.of_teams[i], games[i]));
  }
  note(fmt::format("Wrote {} into {}, one for each team.", counted(std::ssize(games), "page"),
                   folder.string()));
  for (const std::string& warning : grades.warnings) warn(warning);
  return 0;
}

}  // namespace

Command grades_command() {
  return {
      .name = "grades",
      .topic = Topic::organising,
      .summary = "Print a contest's grade sheet, with a row for every team or person",
      .parameters =
          Parameters{
              {"--by", "WHOM", "team (default), or person: a row for each of the roster's people"},
              {"--format", "FORMAT",
               "table (default), csv, json or excel; or canvas or moodle, for the site's import"}} +
          contest_options(),
      .footer = "Example: congkak grades --config contest.yaml --format excel > grades.csv",
      .run = run_grades};
}

Command feedback_command() {
  return {
      .name = "feedback",
      .topic = Topic::organising,
      .summary = "Write a page for each team of a contest, with its results and mistakes",
      .parameters =
          Parameters{
              {"DIR", "", "The folder for the pages"},
              {"--games", "N", "The lost games of each team to look for mistakes in (default: 6)"},
              {"--nodes", "N", "The most positions to search for a choice (default: 30000)"}} +
          solver_options() + contest_options(),
      .footer =
          "A page needs no other file, and names no other team. The solver's verdicts are stored.",
      .run = run_feedback};
}

}  // namespace congkak::arena
