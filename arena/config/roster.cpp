#include "arena/config/roster.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "arena/common/unicode.hpp"
#include "arena/config/csv.hpp"
#include "arena/config/source.hpp"
#include "arena/config/yaml/tree.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

namespace {

constexpr std::size_t kMostRosterBytes = std::size_t{4} << 20;
constexpr std::size_t kMostTitleRows = 20;

/// Which column holds what, going by the headings that people and the three course sites use.
struct RosterColumns {
  std::optional<std::size_t> team, name, first_name, last_name;
  std::vector<std::size_t> ids;

  explicit RosterColumns(const std::vector<std::string>& headings) {
    for (std::size_t column = headings.size(); column-- > 0;) {
      const auto is =
          [heading = folded(headings[column])](std::initializer_list<std::string_view> words) {
            return std::ranges::count(words, heading) > 0;
          };
      if (is({"team", "teamname"})) team = column;
      if (is({"name", "fullname", "student", "studentname"})) name = column;
      if (is({"firstname", "givenname"})) first_name = column;
      if (is({"lastname", "surname", "familyname"})) last_name = column;
      if (is({"id", "identifier", "idnumber", "studentid", "userid", "username", "sisuserid",
              "sisloginid", "loginid", "email", "emailaddress"}))
        ids.insert(ids.begin(), column);
    }
  }

  bool is_header() const { return team || name || (first_name && last_name); }
};

std::string tidy_cell(std::string cell) {
  replace_all(cell, kNoBreakSpace, " ");
  return composed(trim(cell));
}

/// From the header on, under whichever separator gives the header most columns.
CsvTable table_in(const Source& source) {
  CsvTable best;
  for (const char separator : {',', ';', '\t', '|'}) {
    CsvTable table = parse_csv(source.text(), separator);
    const auto last = table.rows.begin() +
                      static_cast<std::ptrdiff_t>(std::min(table.rows.size(), kMostTitleRows));
    const auto header = std::find_if(table.rows.begin(), last, [](const CsvRow& row) {
      return RosterColumns(row.cells).is_header();
    });
    if (header == last) continue;
    table.rows.erase(table.rows.begin(), header);
    if (best.rows.empty() || table.rows[0].cells.size() > best.rows[0].cells.size())
      best = std::move(table);
  }
  if (best.rows.empty())
    source.reject(1, "the roster needs a first row with a column 'team' or 'name'; save it as CSV");
  if (best.broken_line > 0)
    source.reject(
        best.broken_line,
        "a quote is not closed, or text follows it; write \"\" for a quote within quotes");
  return best;
}

Roster::Member member_in(const std::vector<std::string>& cells, const RosterColumns& columns) {
  Roster::Member member;
  if (columns.name) member.names.push_back(cells[*columns.name]);
  if (columns.first_name && columns.last_name)
    member.names.emplace_back(trim(cells[*columns.first_name] + " " + cells[*columns.last_name]));
  if (columns.team) member.names.push_back(cells[*columns.team]);
  std::erase(member.names, "");
  for (const std::size_t column : columns.ids) member.ids.push_back(cells[column]);
  std::erase(member.ids, "");
  if (columns.team) member.team = cells[*columns.team];
  member.names_the_team = member.team.empty();
  if (member.names_the_team && !member.names.empty()) member.team = member.names.front();
  return member;
}

/// Without a column `team`, each row is a team, and two of one name get their ids added.
void tell_namesakes_apart(const Source& source, const std::vector<int>& lines, Roster& roster) {
  std::map<std::string, int> counts;
  for (const Roster::Member& member : roster.members) ++counts[member.team];
  std::map<std::string, int> seen;
  for (std::size_t row = 0; row < lines.size(); ++row) {
    Roster::Member& member = roster.members[row];
    if (counts[member.team] > 1 && !member.ids.empty())
      member.team += " (" + member.ids.front() + ")";
    if (const auto [first, is_new] = seen.emplace(member.team, lines[row]); !is_new)
      source.reject(lines[row],
                    fmt::format("{} is on line {} too; remove one, or give each an 'id'",
                                in_quotes(member.team), first->second));
  }
}

bool is_ascii(const std::string& text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

void check_team_names(const Source& source, const std::vector<int>& lines, const Roster& roster,
                      bool has_team_column) {
  std::set<std::string> teams;
  std::map<std::string, std::size_t> rows_by_appearance;
  for (std::size_t row = 0; row < lines.size(); ++row) {
    const std::string& team = roster.members[row].team;
    if (!teams.insert(team).second) continue;
    if (teams.size() > kMostBots)
      source.reject(lines[row], fmt::format("a contest has at most {} teams", kMostBots));
    if (const auto problem = bot_name_problem(team))
      source.reject(lines[row], in_quotes(team) + ": " + *problem);
    const std::string look = appearance(team);
    if (look.empty()) source.reject(lines[row], "this team's name is blank");
    const std::size_t first = rows_by_appearance.emplace(look, row).first->second;
    const std::string& other = roster.members[first].team;
    // People do not choose their names, and Amie and Arnie may well be in one class.
    const bool are_people = !has_team_column && is_ascii(team) && is_ascii(other);
    if (first != row && !are_people)
      source.reject(
          lines[row],
          fmt::format("{} looks like {} on line {}, but is written with other characters; "
                      "copy that name if it is the same team, or else change one",
                      in_quotes(team), in_quotes(other), lines[first]));
  }
}

}  // namespace

Roster load_roster(const std::string& path) {
  // Excel's plain "CSV" is not UTF-8.
  const Source source(path, read_file(path, kMostRosterBytes), NotUnicode::windows_1252);
  CsvTable table = table_in(source);
  for (CsvRow& row : table.rows) std::ranges::transform(row.cells, row.cells.begin(), tidy_cell);
  const std::vector<std::string> headings = table.rows.front().cells;
  const RosterColumns columns(headings);
  const auto carried = [&](const std::vector<std::string>& cells) {
    std::vector<std::string> kept;
    for (std::size_t column = 0; column < headings.size(); ++column) {
      if (column != (columns.team ? columns.team : columns.name) && !headings[column].empty())
        kept.push_back(cells[column]);
    }
    return kept;
  };

  Roster roster{.columns = carried(headings)};
  std::vector<int> lines;
  for (auto& [line, cells] : table.rows) {
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    if (cells.empty()) continue;
    if (cells.size() > headings.size())
      source.reject(
          line, "this row has more cells than the headings; put quotes round a name with a comma");
    cells.resize(headings.size());
    Roster::Member member = member_in(cells, columns);
    // Canvas puts this row below the headings.
    if (cells == headings || member.team == "Points Possible") continue;
    if (member.team.empty()) source.reject(line, "this row names no team or student");
    member.cells = carried(cells);
    roster.members.push_back(std::move(member));
    lines.push_back(line);
  }
  if (roster.members.empty())
    source.reject(table.rows.front().line, "the roster has no row below its headings");
  if (!columns.team) tell_namesakes_apart(source, lines, roster);
  check_team_names(source, lines, roster, columns.team.has_value());
  return roster;
}

}  // namespace congkak::arena
