#include "arena/store/tallies.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "arena/store/summaries.hpp"
#include "arena/store/summary_rows.hpp"

namespace congkak::arena {
namespace {

/// Each tournament's sums count a game once that another has played too. This takes those out.
void remove_shared_repeats(const Database& database, std::span<const OutcomeSource> sources,
                           Tally& tally) {
  std::map<std::int64_t, const EntryIndex*> entries_of;
  for (const OutcomeSource& source : sources) entries_of[source.tournament] = &source.entries;

  struct Joined {
    OpeningGames games;
    Evidence counted_apart;
  };
  std::map<std::pair<int, int>, Joined> of_opening;
  const auto finish_opening = [&] {
    for (const auto& [bots, joined] : of_opening) {
      Pairing change{.bot = bots.first,
                     .opponent = bots.second,
                     .counted = joined.games.counted(tally.scoring())};
      change.counted.add(joined.counted_apart, -1);
      tally.add(change);
    }
    of_opening.clear();
  };

  Query row = database.query(
      "SELECT first, second, opening, tournament_id, numbers FROM opening_summary INDEXED BY "
      "shared_opening WHERE shared ORDER BY first, second, opening");
  std::tuple<std::int64_t, std::int64_t, std::int64_t> current;
  while (row.next()) {
    const std::tuple opening(row.integer(0), row.integer(1), row.integer(2));
    if (std::exchange(current, opening) != opening) finish_opening();
    const auto source = entries_of.find(row.integer(3));
    if (source == entries_of.end()) continue;
    const EntryIndex& entries = *source->second;
    if (!entries.contains(row.integer(0)) || !entries.contains(row.integer(1))) continue;
    const OpeningGames games = opening_from(row.text(4));
    Joined& joined = of_opening[{entries.at(row.integer(0)), entries.at(row.integer(1))}];
    joined.games.add(games);
    joined.counted_apart.add(games.counted(tally.scoring()));
  }
  finish_opening();
}

}  // namespace

void for_each_series(const Database& database, const OutcomeSource& source,
                     const std::function<void(const GameKey&, const Series&)>& visit) {
  const EntryIndex& entries = source.entries;
  Query row =
      database.query("SELECT first, second, round, numbers FROM series WHERE tournament_id = ?",
                     source.tournament);
  while (row.next()) {
    const auto first = entries.find(row.integer(0));
    const auto second = entries.find(row.integer(1));
    if (first == entries.end() || second == entries.end()) continue;
    Series series = series_from(row.text(3));
    series.pairing.bot = first->second;
    series.pairing.opponent = second->second;
    visit({first->second, second->second, row.small(2)}, series);
  }
}

Tally scan_tally(const Database& database, std::span<const OutcomeSource> sources, int bots,
                 Scoring scoring) {
  Tally tally(bots, scoring);
  for_each_outcome(database, sources, [&](const Outcome& outcome) { tally.add(outcome); });
  tally.finish();
  return tally;
}

Tally load_tally(const Database& database, std::span<const OutcomeSource> sources, int bots,
                 Scoring scoring) {
  const auto has_summaries = [&](const OutcomeSource& source) {
    return is_summed(database, source.tournament);
  };
  if (!std::ranges::all_of(sources, has_summaries))
    return scan_tally(database, sources, bots, scoring);
  Tally tally(bots, scoring);
  for (const OutcomeSource& source : sources) {
    for_each_series(database, source,
                    [&](const GameKey&, const Series& series) { tally.add(series.pairing); });
  }
  if (sources.size() > 1) remove_shared_repeats(database, sources, tally);
  tally.finish();
  return tally;
}

}  // namespace congkak::arena
