#include "arena/contest/courses/naming.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "arena/common/files.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/courses/file_names.hpp"
#include "arena/contest/intake/sources.hpp"
#include "arena/store/teams.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

namespace {

using Members = std::vector<const Roster::Member*>;

/// Sites put the family name first or last, and Canvas leaves out the spaces.
bool is_spelling_of(const std::string& spelling, const std::string& name) {
  auto words = split(name, " ,");
  for (std::size_t turn = 0; turn < words.size() && !spelling.empty(); ++turn) {
    std::string joined;
    for (const auto word : words) joined += word;
    if (folded(joined) == spelling) return true;
    std::ranges::rotate(words, words.begin() + 1);
  }
  return false;
}

bool has_id(const Roster::Member& member, const Student& student) {
  const std::string wanted = lowercase(student.site_id.empty() ? student.name : student.id);
  return std::ranges::any_of(member.ids, [&](const std::string& cell) {
    const std::string id = lowercase(cell);
    // Moodle's worksheet has "Participant 1001".
    return id == wanted || id.starts_with(wanted + "@") || id.ends_with(" " + wanted);
  });
}

bool has_name(const Roster::Member& member, const std::vector<std::string>& spellings) {
  return std::ranges::any_of(member.names, [&](const std::string& name) {
    return std::ranges::any_of(
        spellings, [&](const std::string& spelling) { return is_spelling_of(spelling, name); });
  });
}

struct Match {
  Members members;
  bool by_id = false;
};

Match match_of(const Roster& roster, const Student& student) {
  const std::vector spellings{folded(student.name), folded(student.full_name)};
  Members by_both, by_id, by_name;
  for (const Roster::Member& member : roster.members) {
    if (student.site_id.empty() && member.team == student.name) return {{&member}, true};
    const bool id_fits = has_id(member, student), name_fits = has_name(member, spellings);
    if (id_fits || name_fits) (!id_fits ? by_name : name_fits ? by_both : by_id).push_back(&member);
  }
  if (!by_both.empty()) return {by_both, true};
  // Moodle's ids count its participants, so one may equal another student's number by chance.
  if (by_id.empty() || (student.site_id.starts_with("moodle") && !by_name.empty()))
    return {by_name};
  return {by_id, true};
}

/// For each student, their team or else why there is none.
struct Finding {
  std::string team;
  std::string problem;
};

std::vector<Finding> find_teams(const Roster& roster, const std::vector<Student>& students,
                                const std::map<std::string, std::string>& known) {
  std::vector<Match> matches;
  matches.reserve(students.size());
  for (const Student& student : students) matches.push_back(match_of(roster, student));
  std::vector<Finding> findings;
  for (std::size_t i = 0; i < students.size(); ++i) {
    std::set<std::string> teams;
    for (const auto* member : matches[i].members) teams.insert(member->team);
    if (teams.size() != 1) {
      findings.push_back({"", teams.empty() ? "matches nobody on the roster"
                                            : "matches " + listed({teams.begin(), teams.end()}) +
                                                  " on the roster"});
      continue;
    }
    const std::string& team = *teams.begin();
    const std::string& site_id = students[i].site_id;
    const std::string site = site_id.substr(0, site_id.find(' ') + 1);
    const bool is_alone = std::ranges::count(roster.members, team, &Roster::Member::team) == 1;
    const bool is_taken = is_alone && !site.empty() &&
                          !(known.contains(site_id) && known.at(site_id) == team) &&
                          std::ranges::any_of(known, [&](const auto& other) {
                            return other.second == team && other.first.starts_with(site);
                          });
    const bool is_contested = matches[i].members.size() == 1 &&
                              std::ranges::count(matches, matches[i].members, &Match::members) > 1;
    if (!matches[i].by_id && (is_taken || is_contested)) {
      findings.push_back(
          {"", "has the name of " + team + " on the roster, but so has another student"});
    } else {
      findings.push_back({team});
    }
  }
  return findings;
}

/// Before course downloads were understood, a student's bot was named after their whole file.
void add_bots_named_after_files(const Database& database,
                                std::map<std::string, std::string>& known) {
  for (const SubmissionAttempt& attempt : submission_attempts(database)) {
    const std::string file = fs::path(attempt.arrival.source).filename();
    const auto parsed = parse_course_name(composed(file));
    if (attempt.version && parsed && (attempt.bot == file || attempt.bot == without_ending(file)))
      known.emplace(parsed->site_id(), attempt.bot);
  }
}

}  // namespace

std::vector<std::string> name_uploads(const Database& database, const std::optional<Roster>& roster,
                                      std::vector<Student>& students) {
  std::map<std::string, std::string> known = load_students(database);
  add_bots_named_after_files(database, known);
  const auto findings =
      roster ? find_teams(*roster, students, known) : std::vector<Finding>(students.size());
  const auto is_anothers = [&](const std::string& name) {
    return std::ranges::any_of(known, [&](const auto& other) { return other.second == name; }) ||
           (roster && std::ranges::count(roster->members, name, &Roster::Member::team) > 0);
  };
  std::vector<std::string> warnings;
  Transaction transaction(database);
  for (std::size_t i = 0; i < students.size(); ++i) {
    Student& student = students[i];
    std::string name = findings[i].team;
    if (name.empty() && student.site_id.empty()) name = student.name;
    if (name.empty() && known.contains(student.site_id)) name = known.at(student.site_id);
    if (name.empty()) {
      name = cut_to(student.name, kMostNameCharacters);
      const std::string mark = " (" + student.id + ")";
      if (is_anothers(name) || std::ranges::count(students, student.name, &Student::name) > 1)
        name = cut_to(name, kMostNameCharacters - std::min(mark.size(), kMostNameCharacters))
                   .append(mark);
    }
    if (!student.site_id.empty())
      store_student(database, student.site_id, known[student.site_id] = name);
    for (Upload& upload : student.uploads) upload.name = name;
    if (findings[i].problem.empty()) continue;
    warnings.push_back(
        fmt::format("{} {}, so it is kept as {} and does not play; add their name{} to the roster, "
                    "and submit again",
                    in_quotes(fs::path(student.uploads.back().arrival.source).filename().string()),
                    findings[i].problem, in_quotes(name),
                    student.id.empty() ? "" : " and the id " + student.id));
  }
  transaction.commit();
  return warnings;
}

}  // namespace congkak::arena
