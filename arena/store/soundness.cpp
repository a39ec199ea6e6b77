#include "arena/store/soundness.hpp"

#include <fmt/format.h>

namespace congkak::arena {

std::vector<std::string> structural_problems(const Database& database) {
  std::vector<std::string> problems;
  for (Query row = database.query("PRAGMA integrity_check"); row.next();) {
    if (row.text(0) != "ok") problems.push_back(row.text(0));
  }
  for (Query row = database.query(
           "SELECT \"table\", parent, count(*) FROM pragma_foreign_key_check GROUP BY 1, 2");
       row.next();) {
    problems.push_back(fmt::format("{} of the rows in {} refer to a missing {}", row.integer(2),
                                   row.text(0), row.text(1)));
  }
  for (Query row = database.query(
           "SELECT id FROM game g WHERE (SELECT count(*) FROM entry e WHERE e.tournament_id = "
           "g.tournament_id AND e.version_id IN (g.first, g.second)) != 2 LIMIT 100");
       row.next();) {
    problems.push_back(
        fmt::format("game {} is not between two bots of its tournament", row.integer(0)));
  }
  return problems;
}

void for_each_game_id(const Database& database, std::int64_t tournament,
                      const std::function<void(std::int64_t)>& visit) {
  Query row = database.query("SELECT id FROM game WHERE tournament_id = ? ORDER BY id", tournament);
  while (row.next()) visit(row.integer(0));
}

}  // namespace congkak::arena
