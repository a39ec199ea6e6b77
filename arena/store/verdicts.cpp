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

Goal goal_of_game(const Database& database, std::int64_t game) {
  constexpr const char* kSql = R"sql(
    SELECT 1 FROM game g CROSS JOIN tournament t ON t.id = g.tournament_id
    WHERE g.id = ? AND t.scoring = 'seeds')sql";
  return database.number(kSql, game) ? Goal::seeds : Goal::win;
}

void store_verdicts(const Database& database, std::int64_t game,
                    std::span<const ChoiceVerdict> verdicts, Goal goal) {
  database
      .query(
          for_goal(goal,
                   "DELETE FROM {0} WHERE game_id = ? AND (best_value IS NULL OR value IS NULL)"),
          game)
      .run();
  Query insert(database, for_goal(goal, R"sql(
    INSERT OR IGNORE INTO {0} (game_id, answer, seat, best_value, value, better_hole, step, hole)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?))sql"));
  for (const auto& [answer, seat, best_value, value, better_hole, step, hole] : verdicts) {
    insert.with(game, answer, seat, best_value, value, better_hole, step, hole).run();
  }
}

std::vector<ChoiceVerdict> load_verdicts(const Database& database, std::int64_t game, Goal goal) {
  Query row =
      database.query(for_goal(goal, "SELECT * FROM {0} WHERE game_id = ? ORDER BY answer"), game);
  std::vector<ChoiceVerdict> verdicts;
  while (row.next()) {
    verdicts.push_back({.answer = row.small("answer"),
                        .seat = row.flag("seat") ? Seat::north : Seat::south,
                        .best_value = row.maybe<double>("best_value"),
                        .value = row.maybe<double>("value"),
                        .better_hole = row.maybe<int>("better_hole"),
                        .step = row.small("step"),
                        .hole = row.small("hole")});
  }
  return verdicts;
}

std::vector<std::int64_t> games_to_analyse(const Database& database, std::int64_t tournament,
                                           bool retry_unproved, Goal goal) {
  const std::string sql = for_goal(goal, R"sql(
    SELECT id FROM game
    WHERE tournament_id = ? AND voided = 0
      AND (NOT EXISTS (SELECT 1 FROM {0} WHERE game_id = game.id)
           OR (? AND EXISTS (SELECT 1 FROM {0}
                             WHERE game_id = game.id AND (best_value IS NULL OR value IS NULL))))
    ORDER BY id)sql");
  return database.list<std::int64_t>(sql, tournament, retry_unproved);
}

std::optional<double> Accuracy::share() const {
  if (kept + mistakes == 0) return std::nullopt;
  return static_cast<double>(kept) / static_cast<double>(kept + mistakes);
}

std::vector<Accuracy> load_accuracies(const Database& database, std::int64_t tournament,
                                      Goal goal) {
  const std::string sql = for_goal(goal, R"sql(
    SELECT bot.name AS bot, version.number AS version,
           count(*) FILTER (WHERE value >= best_value) AS kept,
           count(*) FILTER (WHERE value < best_value) AS mistakes,
           count(*) FILTER (WHERE best_value IS NULL OR value IS NULL) AS unknown,
           total(best_value - value) AS value_lost, count(DISTINCT game.id) AS games
    FROM {0} verdict CROSS JOIN game ON game.id = verdict.game_id
      JOIN version ON version.id = iif(verdict.seat = game.number % 2, game.first, game.second)
      JOIN bot ON bot.id = version.bot_id
    WHERE game.tournament_id = ? AND game.voided = 0
    GROUP BY version.id ORDER BY bot.name, version.number)sql");
  std::vector<Accuracy> accuracies;
  for (Query row = database.query(sql, tournament); row.next();) {
    accuracies.push_back({.bot = row.text("bot"),
                          .version = row.small("version"),
                          .kept = row.integer("kept"),
                          .mistakes = row.integer("mistakes"),
                          .unknown = row.integer("unknown"),
                          .value_lost = row.real("value_lost"),
                          .games = row.integer("games")});
  }
  std::ranges::stable_sort(accuracies, std::greater{}, &Accuracy::share);
  return accuracies;
}

}  // namespace congkak::arena
