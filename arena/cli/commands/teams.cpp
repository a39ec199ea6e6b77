
#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "arena/cli/commands/all_commands.hpp"
#include "arena/cli/confirmation.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/contest_options.hpp"
#include "arena/common/place.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/actions/erase_action.hpp"
#include "arena/contest/actions/staff_actions.hpp"
#include "arena/contest/actions/team_actions.hpp"
#include "arena/contest/enrolment.hpp"
#include "arena/reports/contest_report.hpp"
#include "arena/reports/people_report.hpp"

namespace congkak::arena {

namespace {

int list_teams(const Arguments& arguments, const ContestSpec& contest) {
  auto database = Database::open_to_read(database_path(arguments));
  if (!database) database = Database::temporary();
  print_findings(teams_sheet(contest, load_teams(*database, contest)), output_format(arguments),
                 *database, "teams");
  if (const auto warning = strays_warning(*database, contest)) warn(*warning);
  for (const std::string& warning : roster_warnings(*database, contest)) warn(warning);
  return 0;
}

/// Only reads, so that a mistyped name makes no database.
Team team_named(const Arguments& arguments, const ContestSpec& contest, const std::string& name) {
  const auto database = Database::open_to_read(database_path(arguments));
  return require_team(database ? *database : *Database::temporary(), contest, name);
}

/// The words after the team's name, so that a time or an alias needs no quotes.
std::string rest_of(const std::vector<std::string>& words) {
  return fmt::format("{}", fmt::join(std::span(words).subspan(1), " "));
}

int run_extend(const Arguments& arguments, const ContestSpec& contest) {
  const std::vector<std::string> words = arguments.all("WORD");
  const bool undo = arguments.has("--undo");
  if (words.empty() || (words.size() == 1) != undo)
    throw InputError("write: congkak teams extend NAME TIME, or congkak teams extend NAME --undo");
  const Team team = team_named(arguments, contest, words[0]);
  std::optional<Extension> extension;
  if (!undo) {
    extension = {at_place("TIME", [&] { return parse_deadline(rest_of(words), contest.zone); }),
                 arguments.has("--past")};
  }
  const auto stage = arguments.text("--stage");
  const std::string consequence = extend_deadline(
      *Database::open_to_write(database_path(arguments)), contest, team, extension, stage);
  print(fmt::format("The deadline of {}{} is now {}.\n", team.name, stage ? " for " + *stage : "",
                    extension ? to_string(extension->deadline)
                    : stage   ? "the stage's"
                              : "the contest's"));
  if (!consequence.empty()) warn(consequence);
  return 0;
}

int run_final(const Arguments& arguments, const ContestSpec& contest) {
  const std::vector<std::string> words = arguments.all("WORD");
  const SubmissionRef wanted = parse_bot_version(words.empty() ? "" : words[0]);
  if (words.size() != 1 || wanted.version.has_value() == arguments.has("--undo"))
    throw InputError("write: congkak teams final NAME@N, or congkak teams final NAME --undo");
  const auto database = change_results(arguments);
  const Team team = require_team(*database, contest, wanted.name);
  const std::string consequence =
      choose_final_version(*database, contest, team, {wanted.version, arguments.text("--stage")});
  print(fmt::format(
      "The final version of {} is {}.\n", team.name,
      wanted.version ? std::to_string(*wanted.version) : "its latest that was on time"));
  if (!consequence.empty()) warn(consequence);
  return 0;
}

int run_alias(const Arguments& arguments, const ContestSpec& contest) {
  const std::vector<std::string> words = arguments.all("WORD");
  if (words.size() < 2) throw InputError("write: congkak teams alias NAME ALIAS");
  const auto database = change_results(arguments);
  const Team team = require_team(*database, contest, words[0]);
  print(fmt::format("Others now see {} as {}.\n", team.name,
                    change_alias(*database, contest, team, rest_of(words))));
  return 0;
}

int invite_people(const Arguments& arguments, const ContestSpec& contest) {
  // Whatever can fail does so before the tokens are made, as they cannot be shown again.
  if (arguments.has("--organiser")) throw InputError("give --by person or --organiser, not both");
  const OutputFormat format = output_format(arguments);
  const std::string site = at_place("--site", [&] {
    return site_address(arguments.text("--site").value_or("http://localhost:8080"));
  });
  require_people(contest);
  const std::vector<std::string> names = arguments.all("WORD");
  const OldToken old = arguments.has("--reset") ? OldToken::replace : OldToken::keep;
  const auto database = Database::open_to_write(database_path(arguments));
  const auto invitations = invite_teams(*database, contest, names, old);
  print_sheet(invitations_by_person(contest, invitations, site), format);
  const std::size_t asked = names.empty() ? load_teams(*database, contest).size() : names.size();
  if (invitations.size() < asked)
    warn(
        "teams that have a token already are left out, as it cannot be shown again; --reset "
        "replaces their tokens");
  if (invitations.empty()) return 0;
  note("Each token is shown only this once.");
  if (!arguments.has("--site"))
    warn("these links work only on this machine; replace " + site +
         " in them with your site's address, which --site gives");
  return 0;
}

int run_invite(const Arguments& arguments, const ContestSpec& contest) {
  if (is_by_person(arguments)) return invite_people(arguments, contest);
  const OutputFormat format = output_format(arguments);
  const std::vector<std::string> names = arguments.all("WORD");
  const bool is_organiser = arguments.has("--organiser");
  const OldToken old = arguments.has("--reset") ? OldToken::replace : OldToken::keep;

  if (old == OldToken::replace && !is_organiser && names.empty())
    throw InputError("--reset needs a team's name, or --organiser");
  const auto database = Database::open_to_write(database_path(arguments));
  std::vector<Row> rows;
  if (!is_organiser) {
    for (const Invitation& made : invite_teams(*database, contest, names, old))
      rows.push_back({made.team, made.token});
  } else {
    for (const std::string& name :
         names.empty() ? std::vector<std::string>{kFirstOfStaff} : names) {
      if (const auto token = invite_staff(*database, contest, name, old))
        rows.push_back({name, *token});
    }
  }
  print_sheet(sheet_of({{"team"}, {"token"}}, rows), format);
  if (!rows.empty()) {
    note("Each token is shown only this once.");
  } else if (!is_organiser && load_teams(*database, contest).empty()) {
    note("There is no team yet; name some, as in: congkak teams invite Blue Red");
  } else {
    note("There are tokens already; --reset replaces one.");
  }
  return 0;
}

int run_revoke(const Arguments& arguments, const ContestSpec& contest) {
  const std::vector<std::string> words = arguments.all("WORD");
  if (words.size() != 1)
    throw InputError("write: congkak teams revoke NAME; add --organiser for a member of staff");
  const auto revoke = arguments.has("--organiser") ? revoke_staff : revoke_team;
  revoke(*change_results(arguments), contest, words[0]);
  print(fmt::format("The token of {} no longer works.\n", words[0]));
  return 0;
}

int run_rename(const Arguments& arguments, const ContestSpec& contest) {
  const std::vector<std::string> words = arguments.all("WORD");
  if (words.size() != 2)
    throw InputError("write: congkak teams rename OLD NEW, with quotes around a name of two words");
  const std::string to_do = rename_team(*change_results(arguments), contest, words[0], words[1]);
  print(fmt::format("{} is now called {}.\n", words[0], words[1]));
  if (!to_do.empty()) warn(to_do);
  return 0;
}

int run_erase(const Arguments& arguments, const ContestSpec& contest) {
  const std::vector<std::string> words = arguments.all("WORD");
  if (words.size() != 1) throw InputError("write: congkak teams erase NAME");
  const auto database = change_results(arguments);
  {
    // A mistyped name is refused before the question. Nothing is committed.
    const Transaction look(*database);
    require_enrolled_team(*database, contest, words[0]);
  }
  confirm_by_name(arguments, words[0],
                  "erases the sources, output and people of " + in_quotes(words[0]));
  const Erasure done = erase_team(*database, contest, words[0]);
  print(
      fmt::format("{} is erased. Its games stay, as those of {}.\n", words[0], done.neutral_name));
  warn(done.advice);
  return 0;
}

int run_teams(const Arguments& arguments) {
  constexpr std::array kActions{list_teams, run_extend, run_final,  run_invite,
                                run_alias,  run_revoke, run_rename, run_erase};
  const int action = arguments
                         .one_of("ACTION", {"list", "extend", "final", "invite", "alias", "revoke",
                                            "rename", "erase"})
                         .value_or(0);
  return kActions[action](arguments, contest_from(arguments));
}

}  // namespace

Command teams_command() {
  return {
      .name = "teams",
      .topic = Topic::organising,
      .summary = "List, invite, rename or erase a contest's teams, or move their deadlines",
      .parameters =
          Parameters{
              {.name = "ACTION",
               .help = "list (default), extend, final, invite, alias, revoke, rename or erase",
               .optional = true},
              {.name = "WORD",
               .help = "NAME TIME for extend, NAME@N for final, NAME ALIAS for alias, OLD NEW "
                       "for rename, NAME for revoke and erase, and any "
                       "NAMEs for invite",
               .optional = true,
               .repeated = true},
              {"--undo", "", "Take the extension or the choice back"},
              {"--stage", "NAME", "With extend or final: for this milestone"},
              {"--past", "", "With extend: allow a time that has passed, to accept a late entry"},
              {"--by", "WHOM", "With invite: team (default), or person, for a mail merge"},
              {"--site", "URL", "With invite --by person: the site's address, for the links"},
              {"--reset", "", "With invite: replace a token"},
              {"--organiser", "", "With invite or revoke: for a member of staff"},
              {"--yes", "", "With erase: do not ask"}} +
          contest_options() + format_option(),
      .footer =
          "Example: congkak teams extend \"Ali Hassan\" \"2027-03-03 12:00\" --config contest.yaml",
      .run = run_teams};
}

}  // namespace congkak::arena
