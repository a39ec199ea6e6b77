#include "arena/cli/common_options.hpp"
#include "arena/store/user_query.hpp"

namespace congkak::arena {
namespace {

struct CellToValue {
  Value operator()(std::monostate /*null*/) const { return {}; }
  Value operator()(const auto& content) const { return content; }
};

int run_sql(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const auto database = read_results(arguments);
  UserQuery query(*database, arguments["QUERY"]);
  Sheet sheet;
  for (auto& name : query.column_names()) sheet.columns.push_back({std::move(name)});
  sheet.for_each_row = [&](const RowVisitor& visit) {
    for (std::vector<UserQuery::Cell> cells; query.next(cells);) {
      Row row;
      for (const auto& cell : cells) row.push_back(std::visit(CellToValue{}, cell));
      visit(row);
    }
  };
  print_findings(sheet, format, *database, "such rows");
  return 0;
}

}  // namespace

Command sql_command() {
  return {
      .name = "sql",
      .summary = "Ask the database anything, read-only",
      .parameters = Parameters{{"QUERY", "", "One SELECT"}} + database_options() + format_option(),
      .footer =
          "The views are tournaments, bots, entries, games, answers, faults, standings, "
          "submissions\n"
          "and rulings.\nExample: congkak sql \"SELECT bot, avg(ms) FROM answers GROUP BY bot\"",
      .run = run_sql};
}

}  // namespace congkak::arena
