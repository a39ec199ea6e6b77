#include "arena/tournament/stored_setup.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "arena/tournament/lottery.hpp"

namespace congkak::arena {

const SetupFinder::Known& SetupFinder::known_tournament(std::int64_t id) {
  if (const auto found = known_.find(id); found != known_.end()) return found->second;
  Known known{load_tournament(database_, id)};
  for (const Entry& entry : std::exchange(known.tournament.entries, {}))
    known.entries[entry.version.id] = entry;
  return known_[id] = std::move(known);
}

StoredSetup SetupFinder::setup_of(std::int64_t game) {
  const GameSeats seats = load_game_seats(database_, game);
  const Known& known = known_tournament(seats.tournament);
  StoredSetup setup{.conditions = known.tournament.conditions, .seeds = seats.seeds};
  std::vector<Entry> pair(2);
  for (const Seat seat : kSeats) {
    const auto entry = known.entries.find(seats.version_ids[seat]);
    if (entry == known.entries.end())
      throw Failure(fmt::format("game {} is not between two bots of its tournament", game));
    pair[seats.key.bot_at(seat)] = setup.entries[seat] = entry->second;
  }
  // A download lacks the tournament's seed. An erased bot's key ends so: see sort_key_of().
  const auto is_erased = [](const Entry& entry) { return entry.sort_key.ends_with('\1'); };
  if (setup.conditions.seed.empty() || std::ranges::any_of(pair, is_erased)) return setup;

  Plan plan{.so_far = known.tournament};
  plan.spec.format = known.tournament.format;
  plan.spec.conditions.seed = setup.conditions.seed;
  const PerSeat<std::uint32_t> seeds = Lottery(plan, pair).seeds(seats.key);
  setup.seeds = {seeds.south, seeds.north};
  return setup;
}

}  // namespace congkak::arena
