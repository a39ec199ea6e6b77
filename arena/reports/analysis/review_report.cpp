#include "arena/reports/analysis/review_report.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "arena/common/words.hpp"
#include "arena/reports/analysis/solution_report.hpp"

namespace congkak::arena {

Sheet review_sheet(const GameSummary& game, const Review& review) {
  constexpr std::array kVerdicts{"kept", "mistake", "free", "unknown"};
  std::vector<Row> rows;
  for (const ReviewedChoice& choice : review) {
    const auto& [kind, before, after, better_hole] = choice.judgement;
    rows.push_back({choice.step, to_string(choice.seat), game.bots[choice.seat],
                    to_string(choice.phase), choice.hole, kVerdicts[static_cast<std::size_t>(kind)],
                    game_value(before), game_value(after),
                    better_hole == 0 ? Value() : Value(better_hole)});
  }
  return sheet_of({{"step"},
                   {"seat"},
                   {"bot"},
                   {"phase"},
                   {"hole"},
                   {"verdict"},
                   {.key = "best_value", .title = "best"},
                   {.key = "value", .title = "chosen"},
                   {.key = "better_hole", .title = "better hole"}},
                  std::move(rows));
}

std::string review_summary(const GameSummary& game, const Review& review) {
  using Kind = search::Judgement::Kind;
  std::string text;
  for (const Seat seat : kSeats) {
    const auto count = [&](Kind kind) {
      return std::ranges::count_if(review, [&](const ReviewedChoice& choice) {
        return choice.seat == seat && choice.judgement.kind == kind;
      });
    };
    text += fmt::format("{} ({}): {} kept, {}, {} unknown, {} with nothing at stake.\n",
                        game.bots[seat], to_string(seat), count(Kind::kept),
                        counted(count(Kind::mistake), "mistake"), count(Kind::unknown),
                        count(Kind::free));
  }
  return text;
}

Sheet accuracy_sheet(const std::vector<Accuracy>& accuracies) {
  std::vector<Row> rows;
  rows.reserve(accuracies.size());
  for (const Accuracy& one : accuracies) {
    rows.push_back(
        {one.bot, one.version, rounded(one.share(), 6), one.kept, one.mistakes, one.unknown});
  }
  return sheet_of(
      {{"bot"}, {"version"}, {"share", Column::Look::percent}, {"kept"}, {"mistakes"}, {"unknown"}},
      std::move(rows));
}

}  // namespace congkak::arena
