#include "arena/web/rows.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

std::size_t column_place(const Sheet& sheet, const std::string& key) {
  const auto found = std::ranges::find(sheet.columns, key, &Column::key);
  if (found == sheet.columns.end()) throw std::logic_error("a sheet lacks the column " + key);
  return static_cast<std::size_t>(found - sheet.columns.begin());
}

}  // namespace

Sheet only_rows(const Sheet& sheet, const std::string& key, const std::set<std::string>& texts) {
  const std::size_t place = column_place(sheet, key);
  std::vector<Row> rows;
  sheet.for_each_row([&](const Row& row) {
    const auto* text = row[place].as<std::string>();
    if (text != nullptr && texts.contains(*text)) rows.push_back(row);
  });
  return sheet_of(sheet.columns, std::move(rows));
}

Sheet only_rows(const Sheet& sheet, const std::string& key, const Slice& slice) {
  const std::size_t column = column_place(sheet, key);
  std::vector<Row> rows;
  std::int64_t place = 0;
  sheet.for_each_row([&](const Row& row) {
    if (matches(slice, *row[column].as<std::string>()) && slice.covers(place++))
      rows.push_back(row);
  });
  return sheet_of(sheet.columns, std::move(rows));
}

Slice slice_in(const Arguments& query) {
  return {query.integer("offset", 0, Slice::kNoLimit).value_or(0),
          query.integer("limit", 0, Slice::kNoLimit).value_or(Slice::kNoLimit),
          query.text("search").value_or("")};
}

bool matches(const Slice& slice, const std::string& name) {
  return slice.search.empty() || lowercase(name).find(lowercase(slice.search)) != std::string::npos;
}

Value::List objects_of(const Sheet& sheet) { return *to_value(sheet).as<Value::List>(); }

}  // namespace congkak::arena
