#include "arena/store/set_aside.hpp"

#include <tuple>
#include <vector>

namespace congkak::arena {

void set_games_aside(const Database& database, const OutcomeSource& source,
                     const std::function<std::int64_t(const GameKey&)>& wanted) {
  std::vector<std::tuple<std::int64_t, std::int64_t, int>> all_series;
  Query row = database.query(
      "SELECT DISTINCT first, second, round FROM game WHERE tournament_id = ?", source.tournament);
  while (row.next())
    all_series.emplace_back(row.integer("first"), row.integer("second"), row.small("round"));
  Query mark(database, R"sql(
UPDATE game SET voided = iif(number < ?5, 0, -1)
WHERE (tournament_id, first, second, round) = (?1, ?2, ?3, ?4)
  AND voided = iif(number < ?5, -1, 0))sql");
  const EntryIndex& entries = source.entries;
  for (const auto& [first, second, round] : all_series) {
    if (!entries.contains(first) || !entries.contains(second)) continue;
    mark.with(source.tournament, first, second, round,
              wanted({entries.at(first), entries.at(second), round}))
        .run();
  }
}

}  // namespace congkak::arena
