#include "arena/tournament/standings/active_entries.hpp"

#include <tuple>
#include <utility>

#include "arena/formats/sharded.hpp"
#include "arena/store/overviews.hpp"
#include "arena/store/summaries.hpp"
#include "arena/store/summary_rows.hpp"
#include "arena/store/tallies.hpp"

namespace congkak::arena {

ActiveEntries::ActiveEntries(const FormatSpec& format, const std::vector<Entry>& all_entries) {
  const bool has_walkovers = format_of(format).pairings == Pairings::in_rounds;
  for (const Entry& entry : all_entries) {
    if (entry.removed || entry.replaced || (entry.disqualified && !has_walkovers)) continue;
    add(entry);
  }
}

void ActiveEntries::add(const Entry& entry) {
  entries.push_back(entry);
  names.push_back(entry.version.name);
  version_ids.push_back(entry.version.id);
}

EntryIndex ActiveEntries::index() const {
  EntryIndex places;
  for (std::size_t i = 0; i < version_ids.size(); ++i) places[version_ids[i]] = static_cast<int>(i);
  return places;
}

bool shares_openings(const StoredTournament& tournament) {
  if (!tournament.has_openings()) return false;
  // A file's lines can run out, and so can the balanced openings.
  if (!tournament.conditions.openings.starts_with("random")) return true;
  return tournament.entries.size() > 2 &&
         (tournament.last_sharing_version > 0 || format_of(tournament.format).plays_references);
}

Lineup ActiveEntries::lineup(const StoredTournament& tournament) const {
  Lineup lineup{tournament.format, names, tournament.conditions.scoring};
  lineup.shares_openings = shares_openings(tournament);
  for (int bot = 0; bot < std::ssize(entries); ++bot) {
    if (entries[bot].disqualified) lineup.disqualified.insert(bot);
    if (const std::string& key = entries[bot].sort_key; !key.empty() && key != names[bot])
      lineup.aliases[bot] = std::exchange(lineup.names[bot], key);
  }
  return lineup;
}

StoredGames stored_games(const Database& database, std::int64_t tournament,
                         const ActiveEntries& active) {
  const auto is_out = [&active](int bot) { return active.entries[bot].disqualified; };
  auto finder =
      std::make_shared<OutcomeFinder>(database, tournament, active.version_ids, SetAside::included);
  StoredGames stored;
  stored.game = [finder, is_out](const GameKey& key) -> std::optional<Outcome> {
    const bool south_out = is_out(key.bot_at(Seat::south));
    const bool north_out = is_out(key.bot_at(Seat::north));
    if (!south_out && !north_out) return finder->find(key);
    const Result winner = south_out ? Result::north : Result::south;
    return Outcome{key, south_out && north_out ? Result::none : winner, Reason::startup};
  };
  stored.games_in_all = [&database, tournament, &ids = active.version_ids,
                         games = std::map<std::int64_t, std::int64_t>()](int bot) mutable {
    if (games.empty()) games = games_by_version(database, tournament);
    return games[ids[bot]];
  };
  if (!is_summed(database, tournament)) return stored;

  auto summaries = std::make_shared<SummaryFinder>(database);
  const auto id_of = [tournament, &ids = active.version_ids](const GameKey& key) {
    return PairingId{tournament, ids[key.first], ids[key.second]};
  };
  stored.series = [summaries, id_of, is_out](const GameKey& key) -> std::optional<Series> {
    if (is_out(key.first) || is_out(key.second)) return std::nullopt;
    auto series = summaries->series(id_of(key), key.round);
    if (series)
      std::tie(series->pairing.bot, series->pairing.opponent) = std::pair(key.first, key.second);
    return series;
  };
  stored.opening = [summaries, id_of](const GameKey& key, std::uint64_t opening) {
    return summaries->opening(id_of(key), opening);
  };
  stored.for_each_series = [&database, source = OutcomeSource{tournament, active.index()}](
                               const StoredGames::SeriesVisitor& visit) {
    for_each_series(database, source, visit);
  };
  return stored;
}

bool update_completion(const Database& database, const StoredTournament& tournament) {
  const ActiveEntries active(tournament.format, tournament.entries);
  if (active.names.size() < 2) return !tournament.finished.empty();
  const StoredGames stored = stored_games(database, tournament.id, active);
  const auto schedule = make_own_share(active.lineup(tournament), tournament.shard);
  schedule->resume(stored);
  const auto key = next_missing(*schedule, stored);
  store_progress(database, tournament.id, {schedule->planned(), !key, schedule->conclusion()});
  return !key;
}

std::int64_t count_stored(const Database& database, const OutcomeSource& source,
                          const Lineup& lineup, const std::optional<Shard>& only) {
  const auto fixed = can_be_sharded(lineup.format) ? make_schedule(lineup) : nullptr;
  const std::int64_t limit = fixed ? lineup.format.games_or_default() : INT64_MAX;
  const auto is_asked = [&](const GameKey& key) {
    return !fixed || fixed->meets(key.first, key.second);
  };
  std::int64_t count = 0;
  bool is_exact = !only && is_summed(database, source.tournament);
  if (is_exact) {
    for_each_series(database, source, [&](const GameKey& first, const Series& series) {
      if (!is_asked(first)) return;
      is_exact = is_exact && (series.end <= limit || series.first_missing >= limit);
      count += std::min(series.pairing.games_played(), limit);
    });
  }
  if (is_exact) return count;

  const Shard shard = only.value_or(Shard{});
  const ShardMap map(shard.count, lineup.names);
  count = 0;
  for_each_outcome(database, {&source, 1}, [&](const Outcome& outcome) {
    const GameKey& key = outcome.key;
    if (map.shard_of(key) == shard.index && key.number < limit && is_asked(key)) ++count;
  });
  return count;
}

}  // namespace congkak::arena
