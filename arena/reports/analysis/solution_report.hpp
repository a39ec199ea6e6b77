#pragma once

#include <optional>
#include <string>

#include "arena/reports/output/sheet.hpp"
#include "engine/search/solution.hpp"

/// A solution in each format. What is not proved is null, with its bounds beside it.
namespace congkak::arena {

/// An integer if the value is whole, so that JSON has 1 and not 1.0.
Value game_value(std::optional<double> value);

/// "1", "-0.333", or bounds as in "0..1".
std::string bounds_text(const search::Bounds& bounds);

Value::Object solution_fields(const search::Solution& solution, double seconds);
/// A row for each step.
Sheet solution_sheet(const search::Solution& solution);
/// A solution as one row, for a sheet of many positions.
std::vector<Column> label_columns();
Row label_row(const search::Solution& solution, Goal goal);
std::string describe_solution(const search::Solution& solution, Goal goal);

}  // namespace congkak::arena
