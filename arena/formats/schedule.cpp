#include "arena/formats/schedule.hpp"

#include "arena/common/stop.hpp"

namespace congkak::arena {

std::optional<GameKey> next_missing(Schedule& schedule, const StoredGames& stored,
                                    const std::stop_token& stop) {
  while (const auto key = schedule.next()) {
    throw_if_stopped(stop);
    const auto series = key->number == 0 ? stored.series(*key) : std::nullopt;
    if (series && schedule.skip(*key, *series)) continue;
    const auto outcome = stored.game(*key);
    if (!outcome) return key;
    schedule.record(*outcome);
  }
  return std::nullopt;
}

}  // namespace congkak::arena
