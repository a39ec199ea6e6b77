#include "arena/standings/field.hpp"

#include "arena/schedule/sharded.hpp"

namespace congkak::arena {

Field::Field(Format format, const std::vector<Entry>& all_entries) {
  for (const Entry& entry : all_entries) {
    if (entry.removed || entry.replaced || (entry.disqualified && !pairs_by_results(format)))
      continue;
    entries.push_back(entry);
    names.push_back(entry.version.name);
    version_ids.push_back(entry.version.id);
  }
}

PlayerIndex Field::index() const {
  PlayerIndex players;
  for (std::size_t i = 0; i < version_ids.size(); ++i)
    players[version_ids[i]] = static_cast<int>(i);
  return players;
}

OutcomeLookup stored_outcomes(const Database& database, std::int64_t tournament,
                              const Field& field) {
  std::vector<bool> barred;
  barred.reserve(field.entries.size());
  for (const Entry& entry : field.entries) barred.push_back(entry.disqualified);
  auto finder = std::make_shared<OutcomeFinder>(database, tournament, field.version_ids);
  return [finder, barred](const GameKey& key) -> std::optional<Outcome> {
    const bool south_barred = barred[key.bot_at(Seat::south)];
    const bool north_barred = barred[key.bot_at(Seat::north)];
    if (!south_barred && !north_barred) return finder->find(key);
    const Result winner = south_barred ? Result::north : Result::south;
    return Outcome{key, south_barred && north_barred ? Result::none : winner, Reason::startup};
  };
}

std::unique_ptr<Schedule> resume_schedule(const Database& database,
                                          const StoredTournament& tournament, const Field& field) {
  auto schedule = make_own_share(tournament.spec, field.names);
  if (schedule->wants_history()) {
    for_each_outcome(database, tournament.id, field.index(),
                     [&](const Outcome& outcome) { schedule->record(outcome); });
  }
  return schedule;
}

bool update_completion(const Database& database, const StoredTournament& tournament) {
  const Field field(tournament.spec.format, tournament.entries);
  if (field.names.size() < 2) return !tournament.finished.empty();
  const auto schedule = resume_schedule(database, tournament, field);
  const OutcomeLookup lookup = stored_outcomes(database, tournament.id, field);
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
                          const TournamentSpec& spec, const Field& field) {
  const bool gauntlet = spec.format == Format::gauntlet;
  const Shard shard = spec.shard.value_or(Shard{});
  const ShardMap map(shard.count, field.names);
  std::int64_t count = 0;
  for_each_outcome(database, tournament, field.index(), [&](const Outcome& outcome) {
    const GameKey& key = outcome.key;
    if (map.shard_of(key) != shard.index) return;
    if (can_be_sharded(spec) && key.number >= spec.games.value_or(kDefaultGames)) return;
    if (!gauntlet || key.first == 0 || key.second == 0) ++count;
  });
  return count;
}

}  // namespace congkak::arena
