#include "arena/contest/courses/matching.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "arena/common/unicode.hpp"
#include "arena/config/roster.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

namespace {

using Members = std::vector<const Roster::Member*>;

/// One way to read a site's name for some work.
struct Reading {
  std::string group;
  std::string person;
};

/// Up to version 4.0, Moodle writes `Kancil-Ali Hassan`, and either name may hold a hyphen itself.
std::vector<Reading> readings_of(const Student& student) {
  std::vector<Reading> readings{{student.name, student.name}, {"", student.full_name}};
  const std::string joint = student.site == "moodle" ? "-" : " - ";
  if (student.site != "moodle" && student.site != "brightspace") return readings;
  for (std::size_t at = student.name.find(joint); at != std::string::npos;
       at = student.name.find(joint, at + 1))
    readings.push_back({student.name.substr(0, at), student.name.substr(at + joint.size())});
  return readings;
}

/// What the spellings of one name share: its letters, in any order.
std::string letters_of(const std::string& name) {
  std::string letters = folded(name);
  std::ranges::sort(letters);
  return letters;
}

bool shares_a_word(const std::string& one, const std::string& other) {
  std::set<std::string> words;
  for (const auto word : split(one, " ,-")) words.insert(folded(word));
  words.erase("");
  return std::ranges::any_of(split(other, " ,-"),
                             [&](std::string_view word) { return words.contains(folded(word)); });
}

class RosterIndex {
 public:
  explicit RosterIndex(const Roster& roster) {
    for (const Roster::Member& member : roster.members) {
      teams_[member.team].push_back(&member);
      if (!member.names_the_team) groups_[folded(member.team)].push_back(&member);
      for (const std::string& name : member.names) names_[letters_of(name)].push_back(&member);
      for (const Roster::Id& id : member.ids) {
        // Moodle's worksheet has "Participant 11", and Blackboard's user name begins an address.
        const std::string_view last_word = split(id.text, " ").back();
        for (const auto part : {std::string_view(id.text), last_word, split(id.text, "@").front()})
          ids_.emplace(comparable_id(part), std::pair(id.kind, &member));
      }
    }
  }

  RosterMatch match(const Student& student) const {
    using By = RosterMatch::By;
    if (student.site.empty() && teams_.contains(student.name))
      return {teams_.at(student.name), By::group};
    const Members by_id = with_id(student);
    const auto readings = readings_of(student);
    Members by_name, by_both, by_group;
    for (const Reading& reading : readings) {
      const Members named = with_name(reading.person), group = in_group(reading.group);
      const bool has_prefix = !reading.group.empty() && reading.group != reading.person;
      for (const auto* member : named) {
        const bool id_fits = std::ranges::count(by_id, member) > 0;
        if (id_fits || (has_prefix && std::ranges::count(group, member) > 0)) {
          by_both.push_back(member);
          // The site may have them in another of the roster's teams.
          if (has_prefix) by_both.insert(by_both.end(), group.begin(), group.end());
        }
        const bool is_namesake =
            student.site == "canvas" && !member->id(Roster::Id::Kind::canvas).empty();
        if (!has_prefix && !is_namesake) by_name.push_back(member);
      }
      // `Kancil-Two` is another group than `Kancil`, unless the team's people are not listed.
      for (const auto* member : group) {
        if (!has_prefix || member->names.empty() || std::ranges::count(by_id, member) > 0)
          by_group.push_back(member);
      }
    }
    if (!by_both.empty()) return {by_both, By::both};
    if (const Members whole = in_group(student.name); !whole.empty()) by_group = whole;
    if (!by_group.empty()) {
      // Canvas gives a group's work a member's id. If they are in another team, one of the two
      // files is out of date. Moodle and Brightspace give the group's own id, which is nobody's.
      if (student.site == "canvas") by_group.insert(by_group.end(), by_id.begin(), by_id.end());
      return {by_group, By::group};
    }
    Members trusted = by_id;
    if (student.site == "moodle" || student.site == "brightspace") {
      if (!by_name.empty()) return {by_name, By::name};
      std::erase_if(trusted, [&](const Roster::Member* member) {
        return !member->names.empty() && !shares_a_word(member->name(), student.name) &&
               !is_spelling_of(student.name + student.id, member->id(Roster::Id::Kind::moodle));
      });
    }
    return trusted.empty() ? RosterMatch{by_name, By::name} : RosterMatch{trusted, By::id};
  }

 private:
  Members with_id(const Student& student) const {
    using Kind = Roster::Id::Kind;
    const Kind own = student.site == "canvas"   ? Kind::canvas
                     : student.site == "moodle" ? Kind::moodle
                                                : Kind::plain;
    const std::string id = comparable_id(student.site.empty() ? student.name : student.id);
    Members members;
    for (auto [next, end] = ids_.equal_range(id); next != end && !id.empty(); ++next) {
      const auto [kind, member] = next->second;
      // Where the roster has the site's own id for someone, no other number stands for it.
      const bool is_outranked =
          own != Kind::plain && kind != own && kind != Kind::plain && !member->id(own).empty();
      if (!is_outranked && std::ranges::count(members, member) == 0) members.push_back(member);
    }
    return members;
  }

  Members with_name(const std::string& spelling) const {
    const auto found = names_.find(letters_of(spelling));
    Members members = found == names_.end() ? Members() : found->second;
    members.erase(std::ranges::unique(members).begin(), members.end());
    std::erase_if(members, [&](const Roster::Member* member) {
      return std::ranges::none_of(
          member->names, [&](const std::string& name) { return is_spelling_of(spelling, name); });
    });
    return members;
  }

  /// The exact name comes first, since `C` and `C++` have the same letters.
  Members in_group(const std::string& name) const {
    if (teams_.contains(name) && !teams_.at(name).front()->names_the_team) return teams_.at(name);
    const auto found = groups_.find(folded(name));
    return found == groups_.end() || found->first.empty() ? Members() : found->second;
  }

  std::map<std::string, Members> teams_, groups_, names_;
  std::multimap<std::string, std::pair<Roster::Id::Kind, const Roster::Member*>> ids_;
};

}  // namespace

std::vector<RosterMatch> match_roster(const Roster& roster, const std::vector<Student>& students) {
  const RosterIndex index(roster);
  std::vector<RosterMatch> matches;
  matches.reserve(students.size());
  for (const Student& student : students) matches.push_back(index.match(student));
  // In Moodle's download of groups' work, the number of an unknown group is nobody's id.
  const bool is_of_groups =
      std::ranges::count(matches, RosterMatch::By::group, &RosterMatch::by) > 0;
  for (std::size_t i = 0; i < students.size(); ++i) {
    if (is_of_groups && students[i].site == "moodle" && matches[i].by == RosterMatch::By::id)
      matches[i] = {};
  }
  return matches;
}

}  // namespace congkak::arena
