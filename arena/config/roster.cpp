#include "arena/config/roster.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/common/model/tournament_spec.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/config/roster_file.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

namespace {

using RosterEntry = RosterFile::Entry;
using IdKind = Roster::Id::Kind;

[[noreturn]] void reject_entry(const RosterEntry& entry, const std::string& why) {
  throw InputError(entry.place + ": " + why);
}

bool are_comparable(IdKind one, IdKind other) {
  const auto is_a_sites = [](IdKind kind) {
    return kind == IdKind::canvas || kind == IdKind::moodle;
  };
  return one == other || one == IdKind::plain || other == IdKind::plain ||
         (!is_a_sites(one) && !is_a_sites(other));
}

/// Finds the people of the earlier files by their ids.
class PeopleById {
 public:
  explicit PeopleById(const std::vector<RosterEntry>& people) : people_(people) {
    for (std::size_t person = 0; person < people.size(); ++person) {
      for (const Roster::Id& id : people[person].member.ids)
        owners_.emplace(comparable_id(id.text), std::pair(id.kind, person));
    }
  }

  /// The one who shares most ids with `entry`, since a team may share one address.
  std::optional<std::size_t> find(const RosterEntry& entry) const {
    std::map<std::size_t, int> shared;
    for (const Roster::Id& id : entry.member.ids) {
      std::set<std::size_t> found;
      for (auto [next, end] = owners_.equal_range(comparable_id(id.text)); next != end; ++next) {
        if (are_comparable(id.kind, next->second.first)) found.insert(next->second.second);
      }
      for (const std::size_t person : found) ++shared[person];
    }
    if (shared.empty()) return std::nullopt;
    const auto best = std::ranges::max_element(shared, {}, [](auto one) { return one.second; });
    for (const auto& [person, count] : shared) {
      if (person != best->first && count == best->second)
        reject_entry(entry, fmt::format("this row's ids fit both {} and {}; add a column such as "
                                        "'email' that tells them apart",
                                        people_[best->first].place, people_[person].place));
    }
    return best->first;
  }

 private:
  const std::vector<RosterEntry>& people_;
  std::multimap<std::string, std::pair<IdKind, std::size_t>> owners_;
};

/// Words in any order, so that `Hassan, Ali` is `Ali Hassan`.
std::multiset<std::string> words_of_name(const std::string& name) {
  std::multiset<std::string> words;
  for (const auto word : split(name, " ,")) words.insert(folded(word));
  words.erase("");
  return words;
}

void merge_into(RosterEntry& person, const RosterEntry& entry) {
  Roster::Member& known = person.member;
  const Roster::Member& more = entry.member;
  if (!known.team.empty() && !more.team.empty() && known.team != more.team)
    reject_entry(entry, fmt::format("this row gives the team {}, but {} gives the same person {}",
                                    in_quotes(more.team), person.place, in_quotes(known.team)));
  if (known.team.empty() && !more.team.empty()) {
    known.team = more.team;
    person.place = entry.place;
  }
  for (const std::string& name : more.names) {
    if (std::ranges::count(known.names, name) == 0) known.names.push_back(name);
  }
  for (const Roster::Id& id : more.ids) {
    const auto is_same = [&](const Roster::Id& old) {
      return old.kind == id.kind && comparable_id(old.text) == comparable_id(id.text);
    };
    if (std::ranges::none_of(known.ids, is_same)) known.ids.push_back(id);
  }
  if (!more.handed_in.empty()) known.handed_in = more.handed_in;
  known.is_marked_late |= more.is_marked_late;
  for (std::size_t column = 0; column < more.cells.size(); ++column) {
    if (known.cells[column].empty()) known.cells[column] = more.cells[column];
  }
}

/// Gives both files the same columns. Those with the same heading become one.
void share_columns(RosterFile& all, RosterFile& file) {
  std::vector<std::size_t> places;
  for (const std::string& heading : file.columns) {
    const auto same = std::ranges::find(all.columns, lowercase(heading), lowercase);
    places.push_back(static_cast<std::size_t>(same - all.columns.begin()));
    if (same == all.columns.end()) all.columns.push_back(heading);
  }
  for (RosterEntry& entry : all.entries) entry.member.cells.resize(all.columns.size());
  for (RosterEntry& entry : file.entries) {
    std::vector<std::string> cells(all.columns.size());
    for (std::size_t i = 0; i < places.size(); ++i) cells[places[i]] = entry.member.cells[i];
    entry.member.cells = std::move(cells);
  }
}

/// A row that fits nobody is a new person, unless it looks like a failed join, which would give
/// someone two rows. Files with the same columns are just parts of one list.
void join_file(RosterFile& all, RosterFile file, bool has_columns_of_earlier) {
  share_columns(all, file);
  const PeopleById people(all.entries);
  std::set<std::size_t> joined;
  std::vector<RosterEntry> added;
  for (const RosterEntry& entry : file.entries) {
    if (const auto person = people.find(entry)) {
      merge_into(all.entries[*person], entry);
      joined.insert(*person);
    } else {
      added.push_back(entry);
    }
  }
  if (!has_columns_of_earlier) {
    if (joined.empty())
      reject_entry(added.front(), "no row of this file shares an id with " + all.path +
                                      "; give both files a column 'id', 'username' or 'email'");
    std::map<std::multiset<std::string>, std::string> unjoined;
    for (std::size_t i = 0; i < all.entries.size(); ++i) {
      if (!joined.contains(i))
        unjoined[words_of_name(all.entries[i].member.name())] = all.entries[i].place;
    }
    for (const RosterEntry& entry : added) {
      const std::string name = entry.member.name();
      if (name.empty()) reject_entry(entry, "nobody in " + all.path + " has this row's id");
      if (const auto twin = unjoined.find(words_of_name(name)); twin != unjoined.end())
        reject_entry(entry, fmt::format("{} is at {} too, but the two rows share no id",
                                        in_quotes(name), twin->second));
    }
  }
  all.entries.insert(all.entries.end(), added.begin(), added.end());
}

/// Whoever has no team is a team of one. Two of them with one name get their ids added.
void name_teams_of_one(std::vector<RosterEntry>& entries) {
  std::map<std::string, int> namesakes;
  for (const RosterEntry& entry : entries) {
    if (entry.member.team.empty()) ++namesakes[entry.member.name()];
  }
  std::map<std::string, std::string> places;
  for (RosterEntry& entry : entries) {
    Roster::Member& member = entry.member;
    member.names_the_team = member.team.empty() || is_spelling_of(member.team, member.name());
    if (!member.team.empty()) continue;
    if (member.names.empty()) reject_entry(entry, "this row names no team or student");
    member.team = member.name();
    if (namesakes[member.team] > 1 && !member.ids.empty())
      member.team += " (" + member.ids.front().text + ")";
    if (const auto [first, is_new] = places.emplace(member.team, entry.place); !is_new)
      reject_entry(entry, fmt::format("{} is at {} too; remove one, or give each an 'id'",
                                      in_quotes(member.team), first->second));
  }
}

bool is_ascii(const std::string& text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

void check_team_names(const std::vector<RosterEntry>& entries) {
  // People do not choose their names, and Amie and Arnie may well be in one class.
  const auto is_plain_name = [](const Roster::Member& member) {
    return member.names_the_team && is_ascii(member.team);
  };
  std::set<std::string> teams;
  std::map<std::string, const RosterEntry*> by_appearance;
  for (const RosterEntry& entry : entries) {
    const std::string& team = entry.member.team;
    if (!teams.insert(team).second) continue;
    if (teams.size() > kMostTeams)
      reject_entry(entry, fmt::format("a contest has at most {} teams", with_commas(kMostTeams)));
    if (const auto problem = bot_name_problem(team))
      reject_entry(entry, in_quotes(team) + ": " + *problem);
    const std::string look = appearance(team);
    if (look.empty()) reject_entry(entry, "this team's name is blank");
    const RosterEntry& first = *by_appearance.emplace(look, &entry).first->second;
    if (&first != &entry && !(is_plain_name(entry.member) && is_plain_name(first.member)))
      reject_entry(entry,
                   fmt::format("{} looks like {} at {}, but is written with other characters; "
                               "copy that name if it is the same team, or else change one",
                               in_quotes(team), in_quotes(first.member.team), first.place));
  }
}

}  // namespace

std::string comparable_id(std::string_view id) {
  if (id.find_first_not_of("0123456789") != std::string_view::npos) return lowercase(id);
  while (id.size() > 1 && id.starts_with('0')) id.remove_prefix(1);
  return std::string(id);
}

bool is_spelling_of(std::string_view spelling, std::string_view name) {
  const std::string letters = folded(spelling);
  std::string turned = folded(name);
  if (letters.empty() || letters.size() != turned.size()) return false;
  for (const auto word : split(name, " ,")) {
    if (turned == letters) return true;
    const std::size_t length = std::min(folded(word).size(), turned.size());
    std::ranges::rotate(turned, turned.begin() + static_cast<std::ptrdiff_t>(length));
  }
  return false;
}

Roster load_roster(const std::vector<std::string>& paths) {
  RosterFile all = read_roster_file(paths.front(), true);
  std::set layouts{all.columns};
  for (std::size_t i = 1; i < paths.size(); ++i) {
    RosterFile file = read_roster_file(paths[i], false);
    const bool has_columns_of_earlier = !layouts.insert(file.columns).second;
    join_file(all, std::move(file), has_columns_of_earlier);
  }
  name_teams_of_one(all.entries);
  check_team_names(all.entries);
  Roster roster{.columns = std::move(all.columns)};
  for (const std::string& path : paths) roster.files.push_back(fs::absolute(path));
  for (RosterEntry& entry : all.entries) roster.members.push_back(std::move(entry.member));
  return roster;
}

}  // namespace congkak::arena
