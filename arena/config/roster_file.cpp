#include "arena/config/roster_file.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/config/csv.hpp"
#include "arena/config/source.hpp"
#include "arena/config/yaml/tree.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

namespace {

constexpr std::size_t kMostRosterBytes = std::size_t{4} << 20;
constexpr std::size_t kMostTitleRows = 20;

/// Which column holds what, going by the headings that people and course sites use.
struct RosterColumns {
  using Kind = Roster::Id::Kind;

  std::optional<std::size_t> team, name, first_name, last_name, handed_in, moodle_status;
  std::map<std::size_t, Kind> ids;
  bool is_canvas_gradebook = false;
  bool is_moodle_worksheet = false;
  bool is_header = false;

  RosterColumns(std::vector<std::string> headings, bool is_first_file) {
    std::ranges::transform(headings, headings.begin(), folded);
    const auto find = [&](std::initializer_list<std::string_view> words) {
      const auto found = std::ranges::find_first_of(headings, words);
      return found == headings.end() ? std::nullopt
                                     : std::optional<std::size_t>(found - headings.begin());
    };
    is_canvas_gradebook = find({"sisloginid"}) && find({"id"});
    is_moodle_worksheet = find({"identifier"}) && find({"status", "grade"});

    team = find({"team", "teamname"});
    if (!team && find({"canvasuserid"})) team = find({"groupname"});
    // In an ordinary class list, a group is more often a tutorial's than a team.
    if (!team && (is_moodle_worksheet || !is_first_file))
      team = find({"group", "groups", "groupname"});
    name = find({"name", "fullname", "student", "studentname"});
    first_name = find({"firstname", "givenname"});
    last_name = find({"lastname", "surname", "familyname"});
    // With anonymous submissions, the worksheet knows people only as "Participant 11".
    if (is_moodle_worksheet && !name && !first_name) name = find({"identifier"});
    handed_in = find({"handedin", "lastmodifiedsubmission"});
    if (is_moodle_worksheet) moodle_status = find({"status"});

    const std::map<std::string_view, Kind> kinds{
        {"id", is_canvas_gradebook ? Kind::canvas : Kind::plain},
        {"identifier", is_moodle_worksheet ? Kind::moodle : Kind::plain},
        {"userid", find({"canvasuserid"}) ? Kind::number : Kind::plain},
        {"canvasuserid", Kind::canvas},
        {"idnumber", Kind::number},
        {"studentid", Kind::number},
        {"sisuserid", Kind::number},
        {"orgdefinedid", Kind::number},
        {"username", Kind::login},
        {"sisloginid", Kind::login},
        {"loginid", Kind::login},
        {"email", Kind::email},
        {"emailaddress", Kind::email}};
    for (std::size_t column = 0; column < headings.size(); ++column) {
      if (const auto kind = kinds.find(headings[column]); kind != kinds.end())
        ids[column] = kind->second;
    }
    is_header = team || name || (first_name && last_name) || (!is_first_file && !ids.empty());
  }
};

std::string tidy_cell(std::string cell) {
  replace_all(cell, kNoBreakSpace, " ");
  return composed(trim(cell));
}

/// Brightspace writes `#4413`, and a spreadsheet may write `'4413` or `4413.0`.
std::string tidy_id(std::string_view id) {
  if (id.starts_with('#') || id.starts_with('\'')) id.remove_prefix(1);
  if (id.ends_with(".0") && id.find_first_not_of("0123456789") == id.size() - 2)
    id.remove_suffix(2);
  return std::string(id);
}

[[noreturn]] void reject_headings(const Source& source, const CsvRow& widest) {
  std::vector<std::string> headings;
  for (const std::string& cell : widest.cells) {
    if (!trim(cell).empty()) headings.push_back(in_quotes(trim(cell)));
  }
  source.reject(std::max(widest.line, 1),
                "the roster needs a row of headings with a column 'team' or 'name'" +
                    (headings.size() > 1 ? ", and this row has " + listed(headings, 8) : "") +
                    ". Call the column of people's names 'name' (or 'first name' and 'last name'), "
                    "that of their teams 'team', and those of their ids 'id', 'username' or "
                    "'email'; then save it as CSV");
}

/// From the header on, under whichever separator gives the header most columns.
CsvTable table_in(const Source& source, bool is_first_file) {
  CsvTable best;
  CsvRow widest;
  for (const char separator : {',', ';', '\t', '|'}) {
    CsvTable table = parse_csv(source.text(), separator);
    const auto last = table.rows.begin() +
                      static_cast<std::ptrdiff_t>(std::min(table.rows.size(), kMostTitleRows));
    const auto header = std::find_if(table.rows.begin(), last, [&](const CsvRow& row) {
      if (row.cells.size() > widest.cells.size()) widest = row;
      return RosterColumns(row.cells, is_first_file).is_header;
    });
    if (header == last) continue;
    table.rows.erase(table.rows.begin(), header);
    if (best.rows.empty() || table.rows[0].cells.size() > best.rows[0].cells.size())
      best = std::move(table);
  }
  if (best.rows.empty()) reject_headings(source, widest);
  if (best.broken_line > 0)
    source.reject(
        best.broken_line,
        "a quote is not closed, or text follows it; write \"\" for a quote within quotes");
  return best;
}

/// What Moodle's worksheet writes for someone without a group of their own.
bool is_moodles_no_group(const std::string& group) {
  return group == "Default group" || group.starts_with("Not a member of any group") ||
         group.starts_with("Member of more than one group");
}

Roster::Member member_in(const std::vector<std::string>& cells, const RosterColumns& columns) {
  const auto cell = [&](std::optional<std::size_t> column) {
    return column ? cells[*column] : std::string();
  };
  Roster::Member member{.team = cell(columns.team), .names = {cell(columns.name)}};
  if (columns.is_moodle_worksheet && is_moodles_no_group(member.team)) member.team.clear();
  if (columns.first_name && columns.last_name)
    member.names.emplace_back(trim(cell(columns.first_name) + " " + cell(columns.last_name)));
  std::erase(member.names, "");
  for (const auto& [column, kind] : columns.ids) {
    const std::string id = tidy_id(cells[column]);
    if (!folded(id).empty() && lowercase(id) != "n/a") member.ids.push_back({kind, id});
  }
  if (!folded(cell(columns.handed_in)).empty()) member.handed_in = cell(columns.handed_in);
  // As in "Submitted for grading - 3 days 2 hours late - Graded".
  member.is_marked_late = cell(columns.moodle_status).find(" late") != std::string::npos;
  return member;
}

/// Canvas's gradebook ends with the teacher's "Test Student", whose name is in the course's
/// language, and whose login is a SHA-1 hash. At some schools everybody's login looks like that.
void drop_canvas_test_student(std::vector<RosterFile::Entry>& entries) {
  const auto has_hashed_login = [](const RosterFile::Entry& entry) {
    const std::string login = entry.member.id(Roster::Id::Kind::login);
    return login.size() == 40 && login.find_first_not_of("0123456789abcdef") == std::string::npos;
  };
  const bool is_the_only_one = std::ranges::count_if(entries, has_hashed_login) == 1;
  std::erase_if(entries, [&](const RosterFile::Entry& entry) {
    const std::string name = folded(entry.member.name());
    return has_hashed_login(entry) &&
           (is_the_only_one || name == "studenttest" || name == "teststudent");
  });
}

}  // namespace

RosterFile read_roster_file(const std::string& path, bool is_first) {
  // Excel's plain "CSV" is not UTF-8.
  const Source source(path, read_file(path, kMostRosterBytes), NotUnicode::windows_1252);
  CsvTable table = table_in(source, is_first);
  for (CsvRow& row : table.rows) std::ranges::transform(row.cells, row.cells.begin(), tidy_cell);
  const std::vector<std::string> headings = table.rows.front().cells;
  const RosterColumns columns(headings, is_first);
  const auto carried = [&](const std::vector<std::string>& cells) {
    std::vector<std::string> kept;
    for (std::size_t column = 0; column < headings.size(); ++column) {
      if (column != columns.team && !headings[column].empty()) kept.push_back(cells[column]);
    }
    return kept;
  };

  RosterFile file{.path = path, .columns = carried(headings)};
  for (auto& [line, cells] : table.rows) {
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    if (cells.empty()) continue;
    if (cells.size() > headings.size())
      source.reject(
          line, "this row has more cells than the headings; put quotes round a name with a comma");
    cells.resize(headings.size());
    Roster::Member member = member_in(cells, columns);
    const bool is_nobody = member.team.empty() && !member.is_person();
    // Below its headings, Canvas has a row that says how grades are posted, and one of points.
    if (cells == headings || member.name() == "Points Possible" ||
        (is_nobody && columns.is_canvas_gradebook))
      continue;
    if (is_nobody) source.reject(line, "this row names no team or student");
    member.cells = carried(cells);
    file.entries.push_back({std::move(member), source.place(line)});
  }
  if (columns.is_canvas_gradebook) drop_canvas_test_student(file.entries);
  if (file.entries.empty())
    source.reject(table.rows.front().line, "the roster has no row below its headings");
  return file;
}

}  // namespace congkak::arena
