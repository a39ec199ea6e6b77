#include "arena/reports/analysis/review_report.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/words.hpp"
#include "arena/reports/analysis/solution_report.hpp"

namespace congkak::arena {

std::vector<Column> judgement_columns(Goal goal) {
  std::vector<Column> columns{{"verdict"},
                              {.key = "best_value", .title = "best"},
                              {.key = "value", .title = "chosen"},
                              {.key = "better_hole", .title = "better hole"}};
  if (goal == Goal::seeds) columns.push_back({.key = "seeds_lost", .title = "seeds lost"});
  return columns;
}

Sheet review_sheet(const GameSummary& game, const Review& review, Goal goal) {
  std::vector<Column> columns{{"step"}, {"seat"}, {"bot"}, {"phase"}, {"hole"}};
  std::ranges::copy(judgement_columns(goal), std::back_inserter(columns));
  std::vector<Row> rows;
  for (const ReviewedChoice& choice : review) {
    rows.push_back({choice.step, to_string(choice.seat), game.bots[choice.seat],
                    to_string(choice.state.phase()), choice.hole});
    for (Member& field : judgement_fields(choice.judgement, goal))
      rows.back().push_back(std::move(field.value));
  }
  return sheet_of(std::move(columns), std::move(rows));
}

std::string review_summary(const GameSummary& game, const Review& review, Goal goal) {
  using Kind = search::Judgement::Kind;
  std::string text;
  for (const Seat seat : kSeats) {
    const auto count = [&](Kind kind) {
      return std::ranges::count_if(review, [&](const ReviewedChoice& choice) {
        return choice.seat == seat && choice.judgement.kind == kind;
      });
    };
    double lead_lost = 0;
    for (const ReviewedChoice& choice : review) {
      if (choice.seat == seat) lead_lost += choice.judgement.loss();
    }
    text += fmt::format(
        "{} ({}): {} kept, {}{}, {} unknown, {} with nothing at stake.\n", game.bots[seat],
        to_string(seat), count(Kind::kept), counted(count(Kind::mistake), "mistake"),
        goal == Goal::seeds ? fmt::format(" (seeds lost: {:.4g})", seeds_lost(lead_lost)) : "",
        count(Kind::unknown), count(Kind::free));
  }
  return text;
}

Sheet accuracy_sheet(const std::vector<Accuracy>& accuracies, Goal goal) {
  std::vector<Column> columns{{"bot"},  {"version"},  {"share", Column::Look::percent},
                              {"kept"}, {"mistakes"}, {"unknown"}};
  if (goal == Goal::seeds) {
    columns.push_back({"seeds_lost", Column::Look::whole, "seeds lost"});
    columns.push_back({"seeds_lost_per_game", Column::Look::tenths, "per game"});
  }
  std::vector<Row> rows;
  for (const Accuracy& one : accuracies) {
    rows.push_back(
        {one.bot, one.version, rounded(one.share(), 6), one.kept, one.mistakes, one.unknown});
    if (goal != Goal::seeds) continue;
    const double lost = seeds_lost(one.value_lost);
    rows.back().push_back(game_value(lost));
    rows.back().push_back(rounded(lost / static_cast<double>(one.games), 3));
  }
  return sheet_of(std::move(columns), std::move(rows));
}

}  // namespace congkak::arena
