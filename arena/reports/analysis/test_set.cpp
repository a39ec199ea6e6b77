#include "arena/reports/analysis/test_set.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <sstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "arena/common/place.hpp"
#include "arena/config/csv.hpp"
#include "arena/config/source.hpp"
#include "engine/rules/notation.hpp"

namespace congkak::arena {
namespace {

using TestRow = std::map<std::string, std::string>;
using TestRowVisitor = std::function<void(const std::string& place, TestRow row)>;

void read_json_rows(const Source& source, const TestRowVisitor& visit) {
  using Json = nlohmann::json;
  int count = 0;
  // Drop each row once it is read. A JSON tree of all rows would need many times the file's size in
  // memory.
  const auto take_row = [&](int depth, Json::parse_event_t event, Json& parsed) {
    if (depth != 1 || event != Json::parse_event_t::object_end) return true;
    TestRow row;
    for (const auto& item : parsed.items()) {
      if (item.value().is_string()) row[item.key()] = item.value();
    }
    visit(fmt::format("{}: item {}", source.path(), ++count), std::move(row));
    return false;
  };
  try {
    if (!Json::parse(source.text(), take_row).empty())
      source.reject(1, "each item of the list must be an object with a 'position'");
  } catch (const Json::exception& error) {
    throw InputError(source.path() + ": this is not JSON: " + error.what());
  }
}

void read_csv_rows(const Source& source, const TestRowVisitor& visit) {
  const std::string_view text = trim(source.text());
  const auto separator = text.find_first_of(",;\t\n");
  // Where the only column is `position`, its commas are not separators.
  const bool has_columns = separator != std::string_view::npos && text[separator] != '\n';
  const CsvTable table = parse_csv(source.text(), has_columns ? text[separator] : '\t');
  std::vector<std::string> keys;
  for (const auto& [line, cells] : table.rows) {
    if (std::ranges::all_of(cells, [](const std::string& cell) { return trim(cell).empty(); }))
      continue;
    if (keys.empty()) {
      for (const std::string& cell : cells) keys.push_back(lowercase(trim(cell)));
      if (std::ranges::count(keys, "position") == 1) continue;
      source.reject(
          line,
          "the first row needs a column 'position'; `congkak positions --format csv` writes one");
    }
    TestRow row;
    for (std::size_t i = 0; i < std::min(keys.size(), cells.size()); ++i)
      row[keys[i]] = trim(cells[i]);
    visit(source.place(line), std::move(row));
  }
  if (table.broken_line > 0)
    source.reject(table.broken_line, "a quote is not closed, or text follows it");
}

void read_plain_rows(const Source& source, const TestRowVisitor& visit) {
  int number = 0;
  std::istringstream lines(source.text());
  for (std::string line; std::getline(lines, line);) {
    ++number;
    if (!trim(line).empty()) visit(source.place(number), {{"position", std::string(trim(line))}});
  }
}

/// Whether a file starts like `7,7,...`, `1+3` or `s3`, and so has no heading.
bool starts_with_position(std::string_view text) {
  if (text.starts_with('s')) text.remove_prefix(1);
  return !text.empty() && text.front() >= '0' && text.front() <= '9';
}

/// Returns `first` or `second`, whichever `text` names. Empty text means `first`.
template <typename Enum>
Enum either(const std::string& key, const std::string& text, Enum first, Enum second) {
  if (text.empty() || lowercase(text) == to_string(first)) return first;
  if (lowercase(text) == to_string(second)) return second;
  throw ParseError(fmt::format("{} is {} or {}, not {}", key, to_string(first), to_string(second),
                               in_quotes(text)));
}

TestPosition test_position_in(TestRow& row, const Rules& usual_rules) {
  const Rules rules = row["rules"].empty() ? usual_rules : parse_rules(row["rules"]);
  if (row["position"].empty()) throw ParseError("this row has no position");
  const StepLine line = parse_step_line(rules, row["position"]);
  const State state = replay(start_at(rules, line.position), line.steps).state;
  const Seat seat = state.turn == Turn::both || state.over()
                        ? either("seat", row["seat"], Seat::south, Seat::north)
                        : state.chooser();
  return {state, seat, either("goal", row["goal"], Goal::win, Goal::seeds)};
}

}  // namespace

void read_positions(const std::string& path, const Rules& rules, std::optional<Goal> goal,
                    const std::function<void(const TestPosition&)>& visit) {
  const Source source(path, read_file(path, kMostTestSetBytes));
  bool is_empty = true;
  const auto take = [&](const std::string& place, TestRow row) {
    is_empty = false;
    at_place(place, [&] {
      TestPosition one = test_position_in(row, rules);
      one.goal = goal.value_or(one.goal);
      visit(one);
    });
  };
  const std::string_view text = trim(source.text());
  if (text.starts_with('[')) {
    read_json_rows(source, take);
  } else {
    starts_with_position(text) ? read_plain_rows(source, take) : read_csv_rows(source, take);
  }
  if (is_empty) throw InputError(path + " holds no positions");
}

TestSet load_test_set(const std::string& path, const Rules& rules, std::optional<Goal> goal) {
  TestSet set;
  std::set<std::string> seen;
  read_positions(path, rules, goal, [&](const TestPosition& one) {
    if (one.state.over()) throw InputError("the game is over in this position");
    if (!set.empty() && one.goal != set.front().goal)
      throw InputError("its goal is not that of the rows before; a test has one goal");
    const auto key = fmt::format("{} {} {}", to_string(one.state.rules),
                                 to_full_position(one.state), to_string(one.seat));
    if (seen.insert(key).second) set.push_back(one);
  });
  return set;
}

}  // namespace congkak::arena
