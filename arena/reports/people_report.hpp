#pragma once

#include <string>
#include <vector>

#include "arena/contest/actions/team_actions.hpp"
#include "arena/contest/grades.hpp"
#include "arena/reports/output/sheet.hpp"

/// Sheets with a row for each person of a contest's roster. Each throws InputError, which says what
/// is needed, if the roster lacks it.
namespace congkak::arena {

const Roster& require_people(const ContestSpec& contest);

/// Their team's row of grades_sheet(), with their own cells of the roster. A team without people
/// has one row.
Sheet grades_by_person(const ContestSpec& contest, const Grades& grades, bool nested);

/// For a course site's grade import, as CSV. Both sites take an empty cell as an order to remove a
/// grade, so people without a mark are left out, and `warnings` names them.
struct GradeImport {
  Sheet sheet;
  std::vector<std::string> warnings;
};
GradeImport canvas_import(const ContestSpec& contest, const Grades& grades);
GradeImport moodle_import(const ContestSpec& contest, const Grades& grades);

/// `https://arena.example.org`, without a slash at its end. Throws InputError for other text.
std::string site_address(std::string text);

/// For a mail merge. `site` is a site_address().
Sheet invitations_by_person(const ContestSpec& contest, const std::vector<Invitation>& invitations,
                            const std::string& site);

}  // namespace congkak::arena
