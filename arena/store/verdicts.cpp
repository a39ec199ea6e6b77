#include "arena/store/verdicts.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

namespace congkak::arena {
namespace {

/// `sql` with the goal's table in the place of each {0}.
std::string for_goal(Goal goal, fmt::format_string<std::string_view> sql) {
  return fmt::format(sql, std::string_view(goal == Goal::win ? "verdict" : "seed_verdict"));
}

}  // namespace

void store_verdicts(const Database& database, std::int64_t game,
                    std::span<const ChoiceVerdict> verdicts, Goal goal) {
  database
      .query(
          for_goal(goal,
                   "DELETE FROM {0} WHERE game_id = ? AND (best_value IS NULL OR value IS NULL)"),
          game)
      .run();
  Query insert(database,
               for_goal(goal,
                        "INSERT OR IGNORE INTO {0} (game_id, answer, seat, best_value, value, "
                        "better_hole, step, hole) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"));
  for (const auto& [answer, seat, best_value, value, better_hole, step, hole] : verdicts) {
    insert.with(game, answer, seat, best_value, value, better_hole, step, hole).run();
  }
}

std::vector<ChoiceVerdict> load_verdicts(const Database& database, std::int64_t game, Goal goal) {
  Query rows = database.query(for_goal(goal, R"sql(
    SELECT answer, seat, best_value, value, better_hole, step, hole FROM {0}
    WHERE game_id = ? ORDER BY answer)sql"),
                              game);
  std::vector<ChoiceVerdict> verdicts;
  while (rows.next()) {
    verdicts.push_back({rows.small(0), rows.small(1) == 0 ? Seat::south : Seat::north,
                        rows.maybe<double>(2), rows.maybe<double>(3), rows.maybe<int>(4),
                        rows.small(5), rows.small(6)});
  }
  return verdicts;
}

std::vector<std::int64_t> games_to_analyse(const Database& database, std::int64_t tournament,
                                           bool retry_unproved, Goal goal) {
  Query rows = database.query(for_goal(goal, R"sql(
    SELECT id FROM game
    WHERE tournament_id = ? AND voided = 0
      AND (NOT EXISTS (SELECT 1 FROM {0} WHERE game_id = game.id)
           OR (? AND EXISTS (SELECT 1 FROM {0} WHERE game_id = game.id
                             AND (best_value IS NULL OR value IS NULL))))
    ORDER BY id)sql"),
                              tournament, retry_unproved);
  std::vector<std::int64_t> games;
  while (rows.next()) games.push_back(rows.integer(0));
  return games;
}

std::optional<double> Accuracy::share() const {
  if (kept + mistakes == 0) return std::nullopt;
  return static_cast<double>(kept) / static_cast<double>(kept + mistakes);
}

std::vector<Accuracy> load_accuracies(const Database& database, std::int64_t tournament,
                                      Goal goal) {
  Query rows = database.query(for_goal(goal, R"sql(
    SELECT bot.name, version.number, count(*) FILTER (WHERE value >= best_value),
           count(*) FILTER (WHERE value < best_value),
           count(*) FILTER (WHERE best_value IS NULL OR value IS NULL),
           total(best_value - value), count(DISTINCT game.id)
    FROM {0} verdict
    CROSS JOIN game ON game.id = verdict.game_id
    JOIN version ON version.id = iif(verdict.seat = game.number % 2, game.first, game.second)
    JOIN bot ON bot.id = version.bot_id
    WHERE game.tournament_id = ? AND game.voided = 0
    GROUP BY version.id
    ORDER BY bot.name, version.number)sql"),
                              tournament);
  std::vector<Accuracy> accuracies;
  while (rows.next()) {
    accuracies.push_back({rows.text(0), rows.small(1), rows.integer(2), rows.integer(3),
                          rows.integer(4), rows.real(5), rows.integer(6)});
  }
  std::ranges::stable_sort(accuracies, std::greater{}, &Accuracy::share);
  return accuracies;
}

}  // namespace congkak::arena
