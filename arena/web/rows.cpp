#include "arena/web/rows.hpp"

#include <algorithm>
#include <stdexcept>

namespace congkak::arena {
namespace {

std::size_t column_place(const Sheet& sheet, const std::string& key) {
  const auto found = std::ranges::find(sheet.columns, key, &Column::key);
  if (found == sheet.columns.end()) throw std::logic_error("a sheet lacks the column " + key);
  return static_cast<std::size_t>(found - sheet.columns.begin());
}

}  // namespace

Sheet only_columns(const Sheet& sheet, const std::vector<std::string>& keys) {
  std::vector<Column> columns;
  std::vector<std::size_t> places;
  for (const auto& key : keys) {
    places.push_back(column_place(sheet, key));
    columns.push_back(sheet.columns[places.back()]);
  }
  std::vector<Row> rows;
  sheet.for_each_row([&](const Row& row) {
    Row& cut = rows.emplace_back();
    for (const auto place : places) cut.push_back(row[place]);
  });
  return sheet_of(std::move(columns), std::move(rows));
}

Sheet only_rows(const Sheet& sheet, const std::string& key, const std::set<std::string>& texts) {
  const std::size_t place = column_place(sheet, key);
  std::vector<Row> rows;
  sheet.for_each_row([&](const Row& row) {
    const auto* text = row[place].as<std::string>();
    if (text != nullptr && texts.contains(*text)) rows.push_back(row);
  });
  return sheet_of(sheet.columns, std::move(rows));
}

Value::List objects_of(const Sheet& sheet) { return *to_value(sheet).as<Value::List>(); }

}  // namespace congkak::arena
