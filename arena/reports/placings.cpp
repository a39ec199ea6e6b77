#include "arena/reports/placings.hpp"

#include <variant>

#include "arena/tournament/standings/active_entries.hpp"
#include "arena/tournament/standings/places.hpp"

namespace congkak::arena {
namespace {

Value value_of_cell(const Placings::Cell& cell) {
  const auto convert = []<typename T>(const T& content) {
    if constexpr (std::is_same_v<T, std::monostate>) {
      return Value();
    } else {
      return Value(content);
    }
  };
  return std::visit(convert, cell);
}

Sheet placings_sheet(const Placings& placings) {
  std::vector<Column> columns;
  columns.reserve(placings.columns.size());
  for (const std::string& key : placings.columns) columns.push_back({key});
  std::vector<Row> rows;
  for (const auto& cells : placings.rows) {
    Row& row = rows.emplace_back();
    for (const Placings::Cell& cell : cells) {
      if (std::holds_alternative<double>(cell)) columns[row.size()].look = Column::Look::tenths;
      row.push_back(value_of_cell(cell));
    }
  }
  return sheet_of(std::move(columns), std::move(rows));
}

}  // namespace

PlacingsReport placings_report(const Database& database, const StoredTournament& tournament) {
  const auto placings = placings_of(database, tournament);
  if (!placings) return {};
  PlacingsReport report{
      .keys = {"place"}, .sheet = placings_sheet(*placings), .picture = placings->picture};
  for (const auto& [key, cells] : placings->details) report.keys.push_back(key);
  const ActiveEntries active(tournament.format, tournament.entries);
  for (std::size_t bot = 0; bot < active.names.size(); ++bot) {
    Row& row = report.of_bot[active.names[bot]];
    row.emplace_back(placings->places[bot]);
    for (const auto& [key, cells] : placings->details) row.push_back(value_of_cell(cells[bot]));
  }
  if (report.picture.empty()) {
    report.picture = placings->heading;
    write_sheet(report.sheet, OutputFormat::table,
                [&](std::string_view text) { report.picture += text; });
    report.picture += placings->remarks;
  }
  if (placings->rounds > 0)
    report.rounds =
        Value::Object{{"played", placings->rounds_played}, {"planned", placings->rounds}};
  return report;
}

}  // namespace congkak::arena
