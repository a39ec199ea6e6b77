#include "arena/contest/courses/naming.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "arena/common/files.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/courses/file_names.hpp"
#include "arena/contest/courses/matching.hpp"
#include "arena/contest/intake/sources.hpp"
#include "arena/contest/teams.hpp"
#include "arena/store/teams.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

namespace {

/// The bot of each student of earlier downloads, by Student::site_id.
using KnownStudents = std::map<std::string, std::string>;

/// Empty if the student is new.
std::string earlier_bot(const KnownStudents& known, const Student& student) {
  const auto found = known.find(student.site_id);
  if (found == known.end()) return "";
  // Moodle counts groups and participants apart, so a number alone does not say whose bot it was.
  constexpr std::size_t kCharactersCompared = 40;
  const bool is_anothers = student.site == "moodle" &&
                           !found->second.starts_with(cut_to(student.name, kCharactersCompared));
  return is_anothers ? "" : found->second;
}

/// A student's team, or else why there is none.
struct Finding {
  std::string team;
  std::string problem;
};

/// Whether someone else of the same site has handed in for this team of one. Moodle cannot say, as
/// it gives each student a new number in each assignment.
bool is_taken(const Roster& roster, const KnownStudents& known, const Student& student,
              const std::string& team) {
  return !student.site.empty() && student.site != "moodle" && earlier_bot(known, student) != team &&
         std::ranges::count(roster.members, team, &Roster::Member::team) == 1 &&
         std::ranges::any_of(known, [&](const auto& other) {
           return other.second == team && other.first.starts_with(student.site + " ");
         });
}

Finding find_team(const Roster& roster, const KnownStudents& known, const Student& student,
                  const RosterMatch& match, const std::vector<RosterMatch>& all) {
  std::set<std::string> teams;
  for (const auto* member : match.members) teams.insert(member->team);
  if (teams.empty()) {
    const std::string before = earlier_bot(known, student);
    if (std::ranges::count(roster.members, before, &Roster::Member::team) > 0) return {before};
    return {"", "matches nobody on the roster"};
  }
  if (teams.size() > 1)
    return {"", "matches " + listed({teams.begin(), teams.end()}) + " on the roster"};
  const std::string& team = *teams.begin();
  const bool is_contested = match.members.size() == 1 &&
                            std::ranges::count(all, match.members, &RosterMatch::members) > 1;
  if (match.by == RosterMatch::By::name && (is_contested || is_taken(roster, known, student, team)))
    return {"", "has the name of " + team + " on the roster, but so has another student"};
  return {team};
}

/// What would let the roster tell whose work this is.
std::string what_roster_needs(const Student& student) {
  if (student.id.starts_with("anon_"))
    return "Canvas hides who sent it, so turn anonymous grading off, and download it again";
  if (student.site == "moodle")
    return "add this assignment's grading worksheet to 'teams:', or put the person's name or the "
           "group's on the roster as the download spells it (a group's in a column 'team'); then "
           "submit again";
  return fmt::format("add their name{} to the roster, and submit again",
                     student.id.empty() ? "" : " and the id " + student.id);
}

/// Canvas gives a group's work once, under the group's name and the id of one member.
bool may_be_an_unknown_group(const Student& student, const RosterMatch& match) {
  return student.site == "canvas" && !student.id.starts_with("anon_") &&
         match.by == RosterMatch::By::id && match.members.front()->names_the_team;
}

/// Before course downloads were understood, a student's bot was named after their whole file.
void add_bots_named_after_files(const Database& database, KnownStudents& known) {
  for (const SubmissionAttempt& attempt : submission_attempts(database)) {
    const std::string file = fs::path(attempt.arrival.source).filename();
    const auto parsed = parse_course_name(composed(file));
    if (attempt.version && parsed && (attempt.bot == file || attempt.bot == without_ending(file)))
      known.emplace(parsed->site_id(), attempt.bot);
  }
}

/// For a student of a course site who is in no team of the roster.
std::string own_bot(const std::optional<ContestSpec>& contest, const KnownStudents& known,
                    const Student& student, const std::vector<Student>& students) {
  const auto is_in_contest = [&](const std::string& name) {
    return contest && (is_reference(*contest, name) ||
                       (contest->roster && std::ranges::count(contest->roster->members, name,
                                                              &Roster::Member::team) > 0));
  };
  if (std::string before = earlier_bot(known, student); !before.empty() && !is_in_contest(before))
    return before;
  std::string name = cut_to(student.name, kMostNameCharacters);
  if (!is_in_contest(name) && std::ranges::count(students, student.name, &Student::name) == 1 &&
      std::ranges::none_of(known, [&](const auto& other) { return other.second == name; }))
    return name;
  const std::string mark = " (" + student.id + ")";
  return cut_to(name, kMostNameCharacters - std::min(mark.size(), kMostNameCharacters)) + mark;
}

}  // namespace

std::vector<std::string> name_uploads(const Database& database,
                                      const std::optional<ContestSpec>& contest,
                                      std::vector<Student>& students) {
  KnownStudents known = load_students(database);
  add_bots_named_after_files(database, known);
  const bool has_roster = contest && contest->roster;
  const auto matches = has_roster ? match_roster(*contest->roster, students)
                                  : std::vector<RosterMatch>(students.size());
  std::vector<Finding> findings(students.size());
  for (std::size_t i = 0; i < students.size() && has_roster; ++i)
    findings[i] = find_team(*contest->roster, known, students[i], matches[i], matches);

  std::vector<std::string> warnings;
  Transaction transaction(database);
  for (std::size_t i = 0; i < students.size(); ++i) {
    Student& student = students[i];
    std::string name = findings[i].team;
    if (name.empty())
      name = student.site.empty() ? student.name : own_bot(contest, known, student, students);
    if (!student.site.empty())
      store_student(database, student.site_id, known[student.site_id] = name);
    for (Upload& upload : student.uploads) {
      upload.name = name;
      // Only the organiser's own `submit` may give a reference a new version.
      if (upload.among_many && contest && is_reference(*contest, name))
        upload.objection = "a reference has this name; rename the entry";
    }
    if (!findings[i].problem.empty()) {
      warnings.push_back(fmt::format("{} {}, so it is kept as {} and does not play; {}",
                                     student.label(), findings[i].problem, in_quotes(name),
                                     what_roster_needs(student)));
    } else if (may_be_an_unknown_group(student, matches[i])) {
      warnings.push_back(fmt::format(
          "{} has the id of {} but another name, and counts for that one student; if it is a "
          "group's work, add Canvas's export of the groups to 'teams:', and submit again",
          student.label(), in_quotes(name)));
    }
  }
  transaction.commit();
  return warnings;
}

}  // namespace congkak::arena
