#include "arena/store/teams.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/cli/commands/all_commands.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/contest_options.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/hosting/organising.hpp"
#include "arena/reports/contest_report.hpp"
#include "arena/store/hosting/tokens.hpp"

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

int invite_teams(const Arguments& arguments, const ContestSpec& contest) {
  const OutputFormat format = output_format(arguments);
  std::vector<std::string> names = arguments.all("WORD");
  const bool is_organiser = arguments.has("--organiser"), reset = arguments.has("--reset");
  if (is_organiser && !names.empty()) throw InputError("give names or --organiser, not both");
  if (reset && !is_organiser && names.empty())
    throw InputError("--reset needs a team's name, or --organiser");
  const auto database = Database::open_to_write(database_path(arguments));
  Transaction transaction(*database);
  if (is_organiser) names = {""};
  if (names.empty()) {
    for (const Team& team : load_teams(*database, contest)) names.push_back(team.name);
  }
  std::vector<Row> rows;
  for (std::string name : names) {
    if (!is_organiser && !arguments.all("WORD").empty()) {
      const bool is_known =
          std::ranges::count(load_teams(*database, contest), composed(name), &Team::name) > 0;
      name = is_known || contest.roster || reset ? require_team(*database, contest, name).name
                                                 : require_new_team_name(*database, contest, name);
    }
    if (reset || !has_token(*database, contest.name, name))
      rows.push_back(
          {is_organiser ? "organiser" : name, issue_token(*database, contest.name, name)});
  }
  transaction.commit();
  print_sheet(sheet_of({{"team"}, {"token"}}, rows), format);
  note(!rows.empty()   ? "Each token is shown only this once."
       : names.empty() ? "There is no team yet; name some, as in: congkak teams invite Blue Red"
                       : "There are tokens already; --reset replaces one.");
  return 0;
}

int run_teams(const Arguments& arguments) {
  constexpr std::array kActions{list_teams, extend_deadline, choose_final, invite_teams};
  const int action = arguments.one_of("ACTION", {"list", "extend", "final", "invite"}).value_or(0);
  return kActions[action](arguments, contest_from(arguments));
}

}  // namespace

Command teams_command() {
  return {
      .name = "teams",
      .topic = Topic::organising,
      .summary = "List a contest's teams, move a deadline, choose a final version, or make tokens",
      .parameters =
          Parameters{{.name = "ACTION",
                      .help = "list (default), extend, final or invite",
                      .optional = true},
                     {.name = "WORD",
                      .help = "NAME TIME for extend, NAME@N for final, and any NAMEs for invite",
                      .optional = true,
                      .repeated = true},
                     {"--undo", "", "Take the extension or the choice back"},
                     {"--reset", "", "With invite: replace a token"},
                     {"--organiser", "", "With invite: make the organiser's token"}} +
          contest_options() + format_option(),
      .footer =
          "Example: congkak teams extend \"Ali Hassan\" \"2027-03-03 12:00\" --config contest.yaml",
      .run = run_teams};
}

}  // namespace congkak::arena
