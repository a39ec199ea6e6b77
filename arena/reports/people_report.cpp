#include "arena/reports/people_report.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/reports/contest_report.hpp"

namespace congkak::arena {

namespace {

using IdKind = Roster::Id::Kind;
using People = std::vector<const Roster::Member*>;

std::map<std::string, People> people_by_team(const Roster& roster) {
  std::map<std::string, People> people;
  for (const Roster::Member& member : roster.members) {
    if (member.is_person()) people[member.team].push_back(&member);
  }
  return people;
}

/// Empty if the roster has no such column.
std::string cell_under(const Roster& roster, const Roster::Member& member,
                       std::string_view heading) {
  const auto column = std::ranges::find(roster.columns, folded(heading), folded);
  return column == roster.columns.end()
             ? ""
             : member.cells[static_cast<std::size_t>(column - roster.columns.begin())];
}

/// At many schools, Canvas's login is the address.
std::string address_of(const Roster::Member& member) {
  if (std::string address = member.id(IdKind::email); !address.empty()) return address;
  for (const Roster::Id& id : member.ids) {
    if (id.text.find('@') != std::string::npos) return id.text;
  }
  return "";
}

struct MarkedPerson {
  const Roster::Member* member = nullptr;
  double mark = 0;
};

/// The people who have a mark, and an id of this kind for the site to find them by.
std::vector<MarkedPerson> marked_people(const Roster& roster, const Grades& grades, IdKind key,
                                        std::vector<std::string>& warnings) {
  auto people = people_by_team(roster);
  std::vector<MarkedPerson> marked;
  std::vector<std::string> unmarked, unknown;
  for (const Grade& grade : grades.of_teams) {
    const People& members = people[grade.team.roster_name];
    if (!grade.mark) {
      unmarked.push_back(grade.team.name);
      continue;
    }
    if (members.empty()) unknown.push_back(grade.team.name);
    for (const auto* member : members) {
      if (member->id(key).empty()) {
        unknown.push_back(member->names.empty() ? member->ids.front().text : member->name());
      } else {
        marked.push_back({member, *grade.mark});
      }
    }
  }
  if (!unmarked.empty())
    warnings.push_back("these teams have no mark yet, so their people are left out: " +
                       listed(unmarked) + ". `congkak grades` gives the reasons");
  if (!unknown.empty())
    warnings.push_back("these are left out, as the roster lacks the id that the site needs: " +
                       listed(unknown, unknown.size()));
  return marked;
}

std::size_t count_with_id(const Roster& roster, IdKind kind) {
  return static_cast<std::size_t>(std::ranges::count_if(
      roster.members, [&](const Roster::Member& member) { return !member.id(kind).empty(); }));
}

void require_marks(const ContestSpec& contest) {
  if (!contest.has_marks())
    throw InputError("no stage of " + contest.name + " gives marks; add 'marks:' to one");
}

}  // namespace

const Roster& require_people(const ContestSpec& contest) {
  if (!contest.roster || std::ranges::none_of(contest.roster->members, &Roster::Member::is_person))
    throw InputError(contest.name +
                     " lists no people; give its file 'teams:', with a roster that has their names "
                     "or ids");
  return *contest.roster;
}

Sheet grades_by_person(const ContestSpec& contest, const Grades& grades, bool nested) {
  const Roster& roster = require_people(contest);
  auto people = people_by_team(roster);
  const Sheet teams = grades_sheet(contest, grades, nested);
  // The roster's columns are the last of that sheet, and a table hides them.
  const std::size_t results = teams.columns.size() - roster.columns.size();
  std::vector<Column> columns = teams.columns;
  for (Column& column : columns) {
    if (column.key == "person") column.key = "roster person";
  }
  columns.insert(columns.begin(), {"person"});
  std::vector<Row> rows;
  auto grade = grades.of_teams.begin();
  teams.for_each_row([&](const Row& team) {
    const People& members = people[(grade++)->team.roster_name];
    if (members.empty()) {
      Row& row = rows.emplace_back(1);
      row.insert(row.end(), team.begin(), team.end());
    }
    for (const auto* member : members) {
      Row& row =
          rows.emplace_back(1, member->names.empty() ? member->ids.front().text : member->name());
      row.insert(row.end(), team.begin(), team.begin() + static_cast<std::ptrdiff_t>(results));
      row.insert(row.end(), member->cells.begin(), member->cells.end());
    }
  });
  return sheet_of(std::move(columns), std::move(rows));
}

GradeImport canvas_import(const ContestSpec& contest, const Grades& grades) {
  const Roster& roster = require_people(contest);
  // Canvas would take any other number under ID for the person who has it there.
  if (count_with_id(roster, IdKind::canvas) == 0)
    throw InputError(
        "Canvas finds people by its own ids, which the roster lacks; add Canvas's export of the "
        "gradebook or of the groups to 'teams:'");
  require_marks(contest);
  GradeImport file;
  std::vector<Row> rows;
  for (const auto& [member, mark] : marked_people(roster, grades, IdKind::canvas, file.warnings)) {
    const std::string section = cell_under(roster, *member, "Section");
    rows.push_back({member->name(), member->id(IdKind::canvas), member->id(IdKind::number),
                    member->id(IdKind::login),
                    section.empty() ? cell_under(roster, *member, "sections") : section, mark});
  }
  // A row "Points Possible" would change the assignment's own points, so there is none.
  file.sheet = sheet_of(
      {{"Student"}, {"ID"}, {"SIS User ID"}, {"SIS Login ID"}, {"Section"}, {contest.name}},
      std::move(rows));
  return file;
}

GradeImport moodle_import(const ContestSpec& contest, const Grades& grades) {
  const Roster& roster = require_people(contest);
  // The site finds people by the first column, so that is the first that the roster has.
  std::vector<std::pair<IdKind, std::string>> ids{{IdKind::moodle, "Identifier"},
                                                  {IdKind::email, "Email address"},
                                                  {IdKind::login, "Username"},
                                                  {IdKind::number, "ID number"}};
  std::erase_if(ids, [&](const auto& id) { return count_with_id(roster, id.first) == 0; });
  if (ids.empty())
    throw InputError(
        "Moodle cannot find people by what the roster has; add the assignment's grading worksheet "
        "to 'teams:', or a column 'email', 'username' or 'ID number' to the roster");
  require_marks(contest);
  const bool is_worksheet = ids.front().first == IdKind::moodle;
  // Moodle refuses a worksheet without this, and keeps any grade that was changed after it.
  const std::string modified = "Last modified (grade)";

  GradeImport file;
  std::vector<Row> rows;
  std::vector<std::string> too_high;
  for (const auto& [member, mark] :
       marked_people(roster, grades, ids.front().first, file.warnings)) {
    Row& row = rows.emplace_back();
    for (const auto& id : ids) row.emplace_back(member->id(id.first));
    row.insert(row.end(), {member->name(), mark});
    if (!is_worksheet) continue;
    const std::string time = cell_under(roster, *member, modified);
    row.emplace_back(time == "-" ? "" : time);
    const double most = std::strtod(cell_under(roster, *member, "Maximum grade").c_str(), nullptr);
    if (most > 0 && mark > most) too_high.push_back(member->name());
  }
  if (!too_high.empty())
    file.warnings.push_back("Moodle will skip the marks of " + listed(too_high) +
                            ", which are above the assignment's maximum grade; raise it first");
  std::vector<Column> columns;
  columns.reserve(ids.size());
  for (const auto& id : ids) columns.push_back({id.second});
  columns.insert(columns.end(), {{"Full name"}, {"Grade"}});
  if (is_worksheet) columns.push_back({modified});
  file.sheet = sheet_of(std::move(columns), std::move(rows));
  return file;
}

std::string site_address(std::string text) {
  while (text.ends_with('/')) text.pop_back();
  if ((!text.starts_with("https://") && !text.starts_with("http://")) ||
      text.find_first_of("?# ") != std::string::npos)
    throw InputError(in_quotes(text) + " is not an address such as https://arena.example.org");
  return text;
}

Sheet invitations_by_person(const ContestSpec& contest, const std::vector<Invitation>& invitations,
                            const std::string& site) {
  auto people = people_by_team(require_people(contest));
  std::vector<Row> rows;
  for (const Invitation& invitation : invitations) {
    const std::string link = fmt::format("{}/#/me?token={}", site, invitation.token);
    const People& members = people[invitation.roster_name];
    // The token is shown only this once, so it must not be lost.
    if (members.empty()) rows.push_back({"", "", invitation.team, link, invitation.token});
    for (const auto* member : members)
      rows.push_back(
          {member->name(), address_of(*member), invitation.team, link, invitation.token});
  }
  return sheet_of({{"name"}, {"email"}, {"team"}, {"link"}, {"token", Column::Look::hidden}},
                  std::move(rows));
}

}  // namespace congkak::arena
