#include "bench/web/filled_database.hpp"

#include "arena/games/referee/referee.hpp"
#include "arena/store/games.hpp"
#include "arena/store/tournaments.hpp"
#include "engine/rules/random.hpp"

namespace congkak::arena {
namespace {

constexpr int kBots = 10;
constexpr int kBatch = 1000;

GameRecord random_game(Random& random) {
  Referee referee({});
  while (!referee.over()) {
    PerSeat<std::optional<Reply>> replies;
    for (const Seat seat : kSeats) {
      if (!referee.awaits(seat)) continue;
      replies[seat] = Answer{random.hole(referee.request_for(seat).state.legal(seat)),
                             std::chrono::microseconds(random.below(100'000))};
    }
    referee.accept(std::move(replies));
  }
  return referee.take_record();
}

}  // namespace

void fill_database(const std::string& path, std::int64_t games) {
  const auto database = Database::open_to_write(path);
  Transaction transaction(*database);
  const auto id =
      store_tournament(*database, {{.name = "big", .conditions = {.seed = "bench"}}}, {});
  std::vector<std::int64_t> versions;
  std::vector<GameKey> pairings;
  for (int bot = 0; bot < kBots; ++bot) {
    const auto version = store_version(*database, {.name = "bot-" + std::to_string(bot)});
    store_entry(*database, id, {.version = version, .position = bot});
    versions.push_back(version.id);
    for (int first = 0; first < bot; ++first) pairings.push_back({first, bot});
  }

  Random random(1);
  std::vector<GameRecord> batch(kBatch);
  for (GameRecord& game : batch) game = random_game(random);
  batch[0].outcome.result = Result::north;
  batch[0].outcome.reason = Reason::crash;
  batch[0].faults.south = Fault{};
  for (std::int64_t stored = 0; stored < games;) {
    for (GameRecord& game : batch) {
      game.outcome.key = pairings[stored % std::ssize(pairings)];
      game.outcome.key.number = stored++ / std::ssize(pairings);
      game.outcome.fingerprint = random.next() >> 1;
    }
    store_games(*database, id, versions, batch);
    batch[0] = batch[1];
  }
  transaction.commit();
}

}  // namespace congkak::arena
