#include "arena/reports/analysis/positions.hpp"

#include <algorithm>

#include "arena/reports/analysis/review_report.hpp"
#include "engine/rules/notation.hpp"

namespace congkak::arena {
namespace {

std::vector<Column> position_columns(Goal goal) {
  constexpr auto kHidden = Column::Look::hidden;
  std::vector<Column> columns{{"game"},
                              {"step"},
                              {"bot"},
                              {"seat"},
                              {"phase"},
                              {"mine"},
                              {"theirs"},
                              {"homes"},
                              {"hand", kHidden},
                              {"next", kHidden},
                              {"hole"},
                              {"result"},
                              {"margin"},
                              {"reason", kHidden},
                              {"rules", kHidden},
                              {"position", kHidden},
                              {"goal", kHidden}};
  std::ranges::copy(judgement_columns(goal), std::back_inserter(columns));
  return columns;
}

Value seeds_of_row(const State& state, Seat seat) {
  return list_of(std::span(&state.cells[state.cell_of(seat, 1)], state.rules.holes));
}

/// As in the protocol: `m3`, `t5` or `home`.
std::string next_of_hand(const State& state, Seat me) {
  const int cell = state.hand.next;
  if (cell == state.home_cell(opponent(me))) return "home";
  return (state.owner_of(cell) == me ? 'm' : 't') + std::to_string(state.hole_of(cell));
}

std::string result_for(const GameSummary& game, Seat seat) {
  if (game.result == to_string(seat)) return "win";
  return game.result == to_string(opponent(seat)) ? "loss" : game.result;
}

Row position_row(const GameSummary& game, const ReviewedChoice& choice, Goal goal) {
  const State& state = choice.state;
  const Seat me = choice.seat;
  const Seat other = opponent(me);
  const bool is_race = state.phase() == Phase::race;
  return {game.id,
          choice.step,
          game.bots[me],
          to_string(me),
          to_string(state.phase()),
          seeds_of_row(state, me),
          seeds_of_row(state, other),
          Value::List{state.home(me), state.home(other)},
          is_race ? Value(state.hand.seeds) : Value(),
          is_race ? Value(next_of_hand(state, me)) : Value(),
          choice.hole,
          result_for(game, me),
          game.homes[me] - game.homes[other],
          game.reason,
          game.rules,
          to_full_position(state),
          to_string(goal)};
}

}  // namespace

Sheet positions_sheet(const Database& database, const GameFilter& filter, Goal goal,
                      bool mistakes_only) {
  const auto columns = position_columns(goal);
  return {columns, [=, &database](const RowVisitor& visit) {
            for_each_game(database, filter, [&](const GameSummary& game) {
              auto verdicts = load_verdicts(database, game.id, goal);
              if (mistakes_only)
                std::erase_if(verdicts, [](const ChoiceVerdict& one) { return !one.is_mistake(); });
              if (mistakes_only && verdicts.empty()) return;
              for (const ReviewedChoice& choice : choices_in(database, game)) {
                if (filter.bot && game.bots[choice.seat] != *filter.bot) continue;
                const auto verdict =
                    std::ranges::find(verdicts, choice.answer, &ChoiceVerdict::answer);
                if (mistakes_only && verdict == verdicts.end()) continue;
                Row row = position_row(game, choice, goal);
                if (verdict != verdicts.end()) {
                  for (Member& field : judgement_fields(judgement_of(*verdict), goal))
                    row.push_back(std::move(field.value));
                }
                row.resize(columns.size());
                visit(row);
              }
            });
          }};
}

}  // namespace congkak::arena
