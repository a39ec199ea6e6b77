#include "arena/store/game_seats.hpp"

#include <fmt/format.h>

namespace congkak::arena {

GameSeats load_game_seats(const Database& database, std::int64_t game) {
  Query row = database.query(R"sql(
    SELECT tournament_id, first, second, round, number,
           (SELECT seed FROM game_seed WHERE game_id = id AND seat = 0) AS south_seed,
           (SELECT seed FROM game_seed WHERE game_id = id AND seat = 1) AS north_seed
    FROM game WHERE id = ?)sql",
                             game);
  if (!row.next()) throw Failure(fmt::format("{} lacks game {}", database.path(), game));
  GameSeats seats{
      .tournament = row.integer("tournament_id"),
      .key = {0, 1, row.small("round"), row.integer("number")},
      .seeds = {row.maybe<std::uint32_t>("south_seed"), row.maybe<std::uint32_t>("north_seed")}};
  seats.version_ids[seats.key.seat_of_first()] = row.integer("first");
  seats.version_ids[opponent(seats.key.seat_of_first())] = row.integer("second");
  return seats;
}

void store_game_seeds(const Database& database, std::int64_t game,
                      const PerSeat<std::optional<std::uint32_t>>& seeds) {
  Query add(database, "INSERT OR IGNORE INTO game_seed (game_id, seat, seed) VALUES (?, ?, ?)");
  for (const Seat seat : kSeats) {
    if (seeds[seat]) add.with(game, seat, seeds[seat]).run();
  }
}

}  // namespace congkak::arena
