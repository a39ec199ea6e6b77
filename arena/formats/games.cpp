#include "arena/formats/games.hpp"

#include <utility>

namespace congkak::arena {

GameKey first_game(const std::vector<std::string>& names, int one, int other, int round) {
  if (names[other] < names[one]) std::swap(one, other);
  return {.first = one, .second = other, .round = round};
}

void PendingGames::push(const GameKey& first, std::int64_t games) {
  if (games > 0) runs_.push_back({first, first.number + games});
}

std::optional<GameKey> PendingGames::pop() {
  if (runs_.empty()) return std::nullopt;
  Run& run = runs_.front();
  const GameKey key = run.next;
  if (++run.next.number == run.end) runs_.pop_front();
  return key;
}

std::optional<Outcome> PairJoiner::join(const Outcome& game) {
  GameKey partner = game.key;
  partner.number ^= 1;
  if (const auto found = waiting_.extract(partner)) return found.mapped();
  waiting_.emplace(game.key, game);
  return std::nullopt;
}

std::map<GameKey, std::int64_t> replay_stored(Schedule& schedule, const StoredGames& stored) {
  std::map<GameKey, std::int64_t> asked;
  while (const auto key = schedule.next()) {
    const auto series = key->number == 0 ? stored.series(*key) : std::nullopt;
    const bool skipped = series && schedule.skip(*key, *series);
    asked[{key->first, key->second, key->round}] = skipped ? series->end : key->number + 1;
    if (const auto outcome = skipped ? std::nullopt : stored.game(*key)) schedule.record(*outcome);
  }
  return asked;
}

}  // namespace congkak::arena
