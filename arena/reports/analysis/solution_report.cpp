#include "arena/reports/analysis/solution_report.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/rules/notation.hpp"

namespace congkak::arena {
namespace {

using search::Bounds;
using search::Solution;

Value proved_value(const Bounds& bounds) {
  return bounds.exact() ? game_value(bounds.lower) : Value();
}

Value both_bounds(const Bounds& bounds) {
  return Value::List{game_value(bounds.lower), game_value(bounds.upper)};
}

Value matrix_of(const Solution& solution, Value (*entry)(const Bounds&)) {
  const search::BoundedMatrix matrix = solution.matrix(Seat::south);
  Value::List rows;
  for (int row = 0; row < matrix.lower.rows; ++row) {
    Value::List entries;
    for (int column = 0; column < matrix.lower.columns; ++column) {
      entries.push_back(entry(matrix.at(row, column)));
    }
    rows.emplace_back(std::move(entries));
  }
  return rows;
}

Value moves_of(const Solution& solution, Value (*entry)(const Bounds&)) {
  Value::Object moves;
  for (const auto& [step, value] : solution.options) {
    moves.push_back({std::to_string(step.hole(step.seat())), entry(value)});
  }
  return moves;
}

/// The holes that an optimal strategy plays, with their probabilities. Empty if none is proved.
std::vector<std::pair<int, double>> played_holes(const Solution& solution, Seat seat) {
  const search::Mix mix = solution.strategy(seat).value_or(search::Mix{});
  const HoleSet legal = solution.state.legal(seat);
  std::vector<std::pair<int, double>> holes;
  for (int row = 0; row < legal.size(); ++row) {
    if (mix[row] > 0) holes.emplace_back(legal[row], mix[row]);
  }
  return holes;
}

Value strategy_of(const Solution& solution, Seat seat) {
  Value::Object holes;
  for (const auto& [hole, share] : played_holes(solution, seat)) {
    holes.push_back({std::to_string(hole), game_value(share)});
  }
  return holes.empty() ? Value() : Value(holes);
}

std::string describe_matrix(const Solution& solution) {
  std::size_t width = 3;
  for (const auto& option : solution.options)
    width = std::max(width, bounds_text(option.value).size());
  const auto cell = [&](const std::string& text) {
    return std::string(width + 2 - text.size(), ' ') + text;
  };
  std::string text = "   ";
  for (const int hole : solution.state.legal(Seat::north)) text += cell(fmt::format("n{}", hole));
  int row = 0;
  for (const auto& [step, value] : solution.options) {
    if (step.hole(Seat::south) != row) text += fmt::format("\ns{:<2}", step.hole(Seat::south));
    row = step.hole(Seat::south);
    text += cell(bounds_text(value));
  }
  text += "\n\n";
  for (const Seat seat : kSeats) {
    std::string holes;
    for (const auto& [hole, share] : played_holes(solution, seat)) {
      holes += fmt::format("{}hole {} ({:.3g}%)", holes.empty() ? "" : ", ", hole, 100 * share);
    }
    text += fmt::format("Best for {}: {}\n", to_string(seat), holes.empty() ? "not proved" : holes);
  }
  return text;
}

bool is_proved_best(const Solution& solution, const Solution::Option& option) {
  const Seat seat = solution.state.chooser();
  return option.value.for_seat(seat).lower >
         solution.value().for_seat(seat).upper - search::kTolerance;
}

/// The steps that are proved to be best. At a blind choice no single step is.
Value::List best_steps(const Solution& solution) {
  Value::List steps;
  for (const Solution::Option& option : solution.options) {
    if (solution.state.turn != Turn::both && is_proved_best(solution, option))
      steps.emplace_back(to_string(option.step));
  }
  return steps;
}

std::string describe_moves(const Solution& solution) {
  std::string text;
  for (const Solution::Option& option : solution.options) {
    text += fmt::format("{:<3} {:>8}{}\n", to_string(option.step), bounds_text(option.value),
                        is_proved_best(solution, option) ? "  best" : "");
  }
  return text;
}

std::string describe_game_value(const Bounds& value, Goal goal) {
  const std::string what = goal == Goal::win ? "result" : "lead in seeds";
  if (!value.exact()) {
    return fmt::format("South's expected {} is not proved; it lies in {}.\n", what,
                       bounds_text(value));
  }
  std::string meaning;
  if (goal == Goal::win && value.lower == 1) meaning = ": south wins";
  if (goal == Goal::win && value.lower == -1) meaning = ": north wins";
  if (value.lower == 0) meaning = ": the game is even";
  return fmt::format("South's expected {} is {}{}.\n", what, bounds_text(value), meaning);
}

}  // namespace

Value game_value(std::optional<double> value) {
  if (value && std::abs(*value - std::round(*value)) < search::kTolerance)
    return std::lround(*value);
  return rounded(value, 6);
}

std::string bounds_text(const Bounds& bounds) {
  if (bounds.exact()) return fmt::format("{:.6g}", std::round(bounds.lower * 1000) / 1000 + 0.0);
  // Round the lower bound down and the upper bound up, so that we claim no more than was proved.
  return fmt::format("{:.6g}..{:.6g}", std::floor(bounds.lower * 1000) / 1000 + 0.0,
                     std::ceil(bounds.upper * 1000) / 1000 + 0.0);
}

Value::Object solution_fields(const Solution& solution, double seconds) {
  const bool blind = solution.state.turn == Turn::both;
  const auto steps = blind ? matrix_of : moves_of;
  const std::string key = blind ? "matrix" : "moves";
  Value::Object fields{{"value", proved_value(solution.value())},
                       {"nodes", solution.nodes},
                       {"seconds", rounded(seconds, 6)},
                       {"complete", solution.complete()},
                       {key, steps(solution, proved_value)}};
  if (blind) {
    fields.push_back({"strategy", Value::Object{{"south", strategy_of(solution, Seat::south)},
                                                {"north", strategy_of(solution, Seat::north)}}});
  }
  if (!solution.complete()) {
    fields.push_back({"bounds", both_bounds(solution.value())});
    fields.push_back({key + "_bounds", steps(solution, both_bounds)});
  }
  return fields;
}

Sheet solution_sheet(const Solution& solution) {
  std::vector<Row> rows;
  rows.reserve(solution.options.size());
  for (const auto& [step, value] : solution.options) {
    rows.push_back(
        {to_string(step), proved_value(value), game_value(value.lower), game_value(value.upper)});
  }
  return sheet_of({{"step"}, {"value"}, {"lower"}, {"upper"}}, std::move(rows));
}

std::vector<Column> label_columns() {
  constexpr auto kHidden = Column::Look::hidden;
  return {{"position"}, {"rules", kHidden}, {"goal", kHidden},  {"value"},    {"lower"},
          {"upper"},    {"best"},           {"steps", kHidden}, {"complete"}, {"nodes"}};
}

Row label_row(const Solution& solution, Goal goal) {
  const Bounds value = solution.value();
  Value::Object steps;
  for (const Solution::Option& option : solution.options)
    steps.push_back({to_string(option.step), proved_value(option.value)});
  return {to_full_position(solution.state),
          to_string(solution.state.rules),
          to_string(goal),
          proved_value(value),
          game_value(value.lower),
          game_value(value.upper),
          best_steps(solution),
          steps,
          solution.complete(),
          solution.nodes};
}

std::string describe_solution(const Solution& solution, Goal goal) {
  std::string value = describe_game_value(solution.value(), goal);
  if (solution.options.empty()) return value;
  return value + "\nAfter each step, for south:\n\n" +
         (solution.state.turn == Turn::both ? describe_matrix(solution) : describe_moves(solution));
}

}  // namespace congkak::arena
