#include "arena/store/teams.hpp"

#include <fmt/format.h>

#include "arena/cli/commands/all_commands.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/contest_options.hpp"
#include "arena/common/words.hpp"
#include "arena/reports/contest_report.hpp"

namespace congkak::arena {

namespace {

int list_teams(const Arguments& arguments, const ContestSpec& contest) {
  auto database = Database::open_to_read(database_path(arguments));
  if (!database) database = Database::temporary();
  print_findings(teams_sheet(contest, load_teams(*database, contest)), output_format(arguments),
                 *database, "teams");
  if (const auto warning = strays_warning(*database, contest)) warn(*warning);
  return 0;
}

/// So that a mistyped name makes no database.
std::string team_named(const Arguments& arguments, const ContestSpec& contest,
                       const std::string& name) {
  const auto database = Database::open_to_read(database_path(arguments));
  return require_team(database ? *database : *Database::temporary(), contest, name).name;
}

int extend_deadline(const Arguments& arguments, const ContestSpec& contest) {
  const std::vector<std::string> words = arguments.all("WORD");
  const bool undo = arguments.has("--undo");
  if (words.empty() || (words.size() == 1) != undo)
    throw InputError("write: congkak teams extend NAME TIME, or congkak teams extend NAME --undo");
  const std::string team = team_named(arguments, contest, words[0]);
  std::optional<Moment> moment;
  if (!undo) {
    std::string text;
    for (const std::string& word : std::span(words).subspan(1)) text += word + " ";
    Arguments time;
    time.set("TIME", {std::string(trim(text))});
    moment = moment_from(time, "TIME", contest);
  }
  store_deadline(*Database::open_to_write(database_path(arguments)), contest.name, team,
                 moment ? std::optional(moment->unix_time) : std::nullopt);
  print(fmt::format("The deadline of {} is now {}.\n", team,
                    moment ? to_string(*moment) : "the contest's"));
  return 0;
}

int choose_final(const Arguments& arguments, const ContestSpec& contest) {
  const std::vector<std::string> words = arguments.all("WORD");
  const SubmissionRef wanted = parse_bot_version(words.empty() ? "" : words[0]);
  if (words.size() != 1 || wanted.version.has_value() == arguments.has("--undo"))
    throw InputError("write: congkak teams final NAME@N, or congkak teams final NAME --undo");
  const auto database = change_results(arguments);
  const Team team = require_team(*database, contest, wanted.name);
  choose_final_version(*database, contest, team, wanted.version);
  print(fmt::format(
      "The final version of {} is {}.\n", team.name,
      wanted.version ? std::to_string(*wanted.version) : "its latest that was on time"));
  return 0;
}

int run_teams(const Arguments& arguments) {
  constexpr std::array kActions{list_teams, extend_deadline, choose_final};
  const int action = arguments.one_of("ACTION", {"list", "extend", "final"}).value_or(0);
  return kActions[action](arguments, contest_from(arguments));
}

}  // namespace

Command teams_command() {
  return {
      .name = "teams",
      .topic = Topic::organising,
      .summary = "List a contest's teams, move one's deadline, or choose its final version",
      .parameters =
          Parameters{
              {.name = "ACTION", .help = "list (default), extend or final", .optional = true},
              {.name = "WORD",
               .help = "NAME TIME for extend, and NAME@N for final",
               .optional = true,
               .repeated = true},
              {"--undo", "", "Take the extension or the choice back"}} +
          contest_options() + format_option(),
      .footer =
          "Example: congkak teams extend \"Ali Hassan\" \"2027-03-03 12:00\" --config contest.yaml",
      .run = run_teams};
}

}  // namespace congkak::arena
