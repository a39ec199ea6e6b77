#include "arena/contest/courses/dating.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "arena/common/words.hpp"
#include "arena/contest/courses/matching.hpp"
#include "arena/contest/courses/site_times.hpp"
#include "arena/contest/teams.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

namespace {

/// A worksheet speaks of one assignment, and Moodle numbers the participants of each afresh.
bool is_about(const Roster::Member& member, const Student& student, const RosterMatch& match) {
  const std::string participant = member.id(Roster::Id::Kind::moodle);
  return participant.empty() ||
         (student.site == "moodle" &&
          (match.by == RosterMatch::By::group || participant.ends_with(" " + student.id)));
}

void date_by_roster(Student& student, const RosterMatch& match, const Zone& zone) {
  Arrival& arrival = student.uploads.back().arrival;
  if (arrival.sent || !student.uploads.back().among_many) return;
  bool is_marked_late = false;
  for (const auto* member : match.members) {
    if (!is_about(*member, student, match)) continue;
    is_marked_late |= member->is_marked_late;
    if (member->handed_in.empty()) continue;
    const auto time = read_site_time(member->handed_in, zone);
    arrival.sent = std::max(arrival.sent, time);
    if (!time) {
      student.doubt = "the roster's time, such as " + in_quotes(member->handed_in) +
                      ", cannot be read; write it like 2027-03-01 23:40";
    }
  }
  student.is_dated_by_roster = arrival.sent.has_value();
  if (!arrival.sent) arrival.marked_late |= is_marked_late;
}

bool is_all_marked_late(const std::vector<Student>& students) {
  return std::ranges::all_of(students, [](const Student& student) {
    return std::ranges::all_of(student.uploads,
                               [](const Upload& upload) { return upload.arrival.marked_late; });
  });
}

}  // namespace

std::vector<std::string> date_uploads(const std::optional<ContestSpec>& contest,
                                      std::optional<std::int64_t> given,
                                      std::vector<Student>& students) {
  if (contest && contest->roster) {
    const auto matches = match_roster(*contest->roster, students);
    for (std::size_t i = 0; i < students.size(); ++i)
      date_by_roster(students[i], matches[i], contest->zone);
  }
  // One time cannot be right both for work that was late and for work that was not.
  const bool dates_late_work = is_all_marked_late(students);
  const bool has_deadline = contest && contest->deadline;
  std::vector<std::string> late, undated, doubtful;
  std::string doubt;
  for (Student& student : students) {
    for (Upload& upload : student.uploads) {
      Arrival& arrival = upload.arrival;
      if (!arrival.sent && (!arrival.marked_late || dates_late_work)) arrival.sent = given;
    }
    if (!student.doubt.empty()) {
      doubtful.push_back(student.name);
      doubt = student.doubt;
    }
    const Arrival& last = student.uploads.back().arrival;
    if (last.sent || !has_deadline) continue;
    if (last.marked_late) {
      late.push_back(student.name);
    } else if (!student.site.empty() && student.site != "canvas" &&
               unix_now() > contest->deadline->unix_time) {
      undated.push_back(student.name);
    }
  }
  constexpr const char* kCure = "in a roster column 'handed in', and submit again";
  std::vector<std::string> warnings;
  if (!doubtful.empty()) warnings.push_back(fmt::format("for {}, {}", listed(doubtful), doubt));
  if (!late.empty()) {
    warnings.push_back(
        fmt::format("the course site marked the work of {} late, and does not say when it came; "
                    "an extension or a late day needs that time, so give it {}",
                    listed(late), kCure));
  }
  if (!undated.empty()) {
    warnings.push_back(fmt::format(
        "nothing says when the work of {} came, so it counts as on time, although the deadline has "
        "passed; add Moodle's grading worksheet to 'teams:', or give the times with --at or {}",
        listed(undated), kCure));
  }
  return warnings;
}

std::vector<std::string> doubts_about_order(const Database& database, const ContestSpec& contest,
                                            const std::vector<Student>& students) {
  std::map<std::string, std::vector<const Student*>> senders;
  for (const Student& student : students) senders[student.uploads.back().name].push_back(&student);
  std::vector<std::string> warnings;
  for (const Team& team : load_teams(database, contest)) {
    std::map<std::optional<std::int64_t>, std::set<int>> versions_by_time;
    bool has_stale_time = false;
    for (const Student* student : senders[team.name]) {
      const Arrival& arrival = student->uploads.back().arrival;
      const auto taken = std::find_if(
          team.attempts.rbegin(), team.attempts.rend(),
          [&](const auto& attempt) { return attempt.arrival.source == arrival.source; });
      if (taken == team.attempts.rend() || !taken->version) continue;
      if (arrival.sent || !arrival.marked_late)
        versions_by_time[arrival.sent].insert(*taken->version);
      has_stale_time |= student->is_dated_by_roster &&
                        std::ranges::any_of(team.attempts, [&](const SubmissionAttempt& other) {
                          return other.arrival.sent == arrival.sent && other.version &&
                                 other.version != taken->version;
                        });
    }
    if (std::ranges::any_of(versions_by_time,
                            [](const auto& one) { return one.second.size() > 1; })) {
      warnings.push_back(
          fmt::format("members of {} handed in different work, and nothing says which came last; "
                      "choose the version that counts with `congkak teams final`",
                      team.name));
    } else if (has_stale_time) {
      warnings.push_back(
          fmt::format("the roster gives the same time for two versions of {}, so it is older than "
                      "this download; bring it up to date, and submit again",
                      team.name));
    }
  }
  return warnings;
}

}  // namespace congkak::arena
