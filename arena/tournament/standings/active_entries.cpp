#include "arena/tournament/standings/active_entries.hpp"

#include "arena/tournament/schedule/sharded.hpp"

namespace congkak::arena {

ActiveEntries::ActiveEntries(Format format, const std::vector<Entry>& all_entries) {
  for (const Entry& entry : all_entries) {
    if (entry.removed || entry.replaced || (entry.disqualified && !pairs_by_results(format)))
      continue;
    entries.push_back(entry);
    names.push_back(entry.version.name);
    version_ids.push_back(entry.version.id);
  }
}

EntryIndex ActiveEntries::index() const {
  EntryIndex places;
  for (std::size_t i = 0; i < version_ids.size(); ++i) places[version_ids[i]] = static_cast<int>(i);
  return places;
}

OutcomeLookup stored_outcomes(const Database& database, std::int64_t tournament,
                              const ActiveEntries& active) {
  std::vector<bool> disqualified;
  disqualified.reserve(active.entries.size());
  for (const Entry& entry : active.entries) disqualified.push_back(entry.disqualified);
  auto finder = std::make_shared<OutcomeFinder>(database, tournament, active.version_ids);
  return [finder, disqualified](const GameKey& key) -> std::optional<Outcome> {
    const bool south_out = disqualified[key.bot_at(Seat::south)];
    const bool north_out = disqualified[key.bot_at(Seat::north)];
    if (!south_out && !north_out) return finder->find(key);
    const Result winner = south_out ? Result::north : Result::south;
    return Outcome{key, south_out && north_out ? Result::none : winner, Reason::startup};
  };
}

std::unique_ptr<Schedule> resume_schedule(const Database& database,
                                          const StoredTournament& tournament,
                                          const ActiveEntries& active) {
  auto schedule = make_own_share(tournament.spec, active.names);
  if (schedule->wants_history()) {
    for_each_outcome(database, tournament.id, active.index(),
                     [&](const Outcome& outcome) { schedule->record(outcome); });
  }
  return schedule;
}

bool update_completion(const Database& database, const StoredTournament& tournament) {
  const ActiveEntries active(tournament.spec.format, tournament.entries);
  if (active.names.size() < 2) return !tournament.finished.empty();
  const auto schedule = resume_schedule(database, tournament, active);
  const OutcomeLookup lookup = stored_outcomes(database, tournament.id, active);
  std::optional<GameKey> key;
  while ((key = schedule->next())) {
    const auto outcome = lookup(*key);
    if (!outcome) break;
    schedule->record(*outcome);
  }
  store_progress(database, tournament.id, {schedule->planned(), !key, schedule->conclusion()});
  return !key;
}

std::int64_t count_stored(const Database& database, std::int64_t tournament,
                          const TournamentSpec& spec, const ActiveEntries& active) {
  const bool gauntlet = spec.format == Format::gauntlet;
  const Shard shard = spec.shard.value_or(Shard{});
  const ShardMap map(shard.count, active.names);
  std::int64_t count = 0;
  for_each_outcome(database, tournament, active.index(), [&](const Outcome& outcome) {
    const GameKey& key = outcome.key;
    if (map.shard_of(key) != shard.index) return;
    if (can_be_sharded(spec) && key.number >= spec.games.value_or(kDefaultGames)) return;
    if (!gauntlet || key.first == 0 || key.second == 0) ++count;
  });
  return count;
}

}  // namespace congkak::arena
