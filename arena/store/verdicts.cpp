#include "arena/store/verdicts.hpp"

#include <algorithm>
#include <functional>

namespace congkak::arena {

void store_verdicts(const Database& database, std::int64_t game,
                    std::span<const ChoiceVerdict> verdicts) {
  database
      .query("DELETE FROM verdict WHERE game_id = ? AND (best_value IS NULL OR value IS NULL)",
             game)
      .run();
  Query insert(database,
               "INSERT OR IGNORE INTO verdict (game_id, answer, seat, best_value, value, "
               "better_hole, step, hole) VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
  for (const auto& [answer, seat, best_value, value, better_hole, step, hole] : verdicts) {
    insert.with(game, answer, seat, best_value, value, better_hole, step, hole).run();
  }
}

std::vector<ChoiceVerdict> load_verdicts(const Database& database, std::int64_t game) {
  Query rows = database.query(
      "SELECT answer, seat, best_value, value, better_hole, step, hole FROM verdict WHERE game_id "
      "= ? "
      "ORDER BY answer",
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
                                           bool retry_unproved) {
  Query rows = database.query(R"sql(
    SELECT id FROM game
    WHERE tournament_id = ? AND voided = 0
      AND (NOT EXISTS (SELECT 1 FROM verdict WHERE game_id = game.id)
           OR (? AND EXISTS (SELECT 1 FROM verdict WHERE game_id = game.id
                             AND (best_value IS NULL OR value IS NULL))))
    ORDER BY id)sql",
                              tournament, retry_unproved);
  std::vector<std::int64_t> games;
  while (rows.next()) games.push_back(rows.integer(0));
  return games;
}

std::optional<double> Accuracy::share() const {
  if (kept + mistakes == 0) return std::nullopt;
  return static_cast<double>(kept) / static_cast<double>(kept + mistakes);
}

std::vector<Accuracy> load_accuracies(const Database& database, std::int64_t tournament) {
  Query rows = database.query(R"sql(
    SELECT bot.name, version.number, count(*) FILTER (WHERE value >= best_value),
           count(*) FILTER (WHERE value < best_value),
           count(*) FILTER (WHERE best_value IS NULL OR value IS NULL)
    FROM verdict
    CROSS JOIN game ON game.id = verdict.game_id
    JOIN version ON version.id = iif(verdict.seat = game.number % 2, game.first, game.second)
    JOIN bot ON bot.id = version.bot_id
    WHERE game.tournament_id = ? AND game.voided = 0
    GROUP BY version.id
    ORDER BY bot.name, version.number)sql",
                              tournament);
  std::vector<Accuracy> accuracies;
  while (rows.next()) {
    accuracies.push_back(
        {rows.text(0), rows.small(1), rows.integer(2), rows.integer(3), rows.integer(4)});
  }
  std::ranges::stable_sort(accuracies, std::greater{}, &Accuracy::share);
  return accuracies;
}

}  // namespace congkak::arena
