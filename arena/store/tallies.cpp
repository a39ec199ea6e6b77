#include "arena/store/tallies.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "arena/store/summaries.hpp"
#include "arena/store/summary_rows.hpp"

namespace congkak::arena {
namespace {

/// One opening of one pairing, over all the tournaments that are rated together.
struct JoinedOpening {
  int bot = 0;
  int opponent = 0;
  std::uint64_t opening = 0;
  OpeningGames games;
  Evidence counted_apart;  ///< The sum of what each tournament counts by itself.
};

using SourceIndex = std::map<std::int64_t, const EntryIndex*>;

/// `row` gives rows of `opening_summary`, ordered by pairing and opening.
void for_each_joined_opening(Query& row, const SourceIndex& sources, Scoring scoring,
                             const std::function<void(const JoinedOpening&)>& visit) {
  // Two versions are several entries if they played under several time controls.
  std::map<std::pair<int, int>, JoinedOpening> of_entries;
  const auto finish_opening = [&] {
    for (const auto& [entries, joined] : of_entries) visit(joined);
    of_entries.clear();
  };
  std::tuple<std::int64_t, std::int64_t, std::int64_t> current;
  while (row.next()) {
    const std::tuple next(row.integer("first"), row.integer("second"), row.integer("opening"));
    if (std::exchange(current, next) != next) finish_opening();
    const auto& [first, second, opening] = next;
    const auto source = sources.find(row.integer("tournament_id"));
    if (source == sources.end()) continue;
    const EntryIndex& entries = *source->second;
    if (!entries.contains(first) || !entries.contains(second)) continue;
    const OpeningGames games = opening_from(row.text("numbers"));
    JoinedOpening& joined = of_entries[{entries.at(first), entries.at(second)}];
    joined.bot = entries.at(first);
    joined.opponent = entries.at(second);
    joined.opening = static_cast<std::uint64_t>(opening);
    joined.games.add(games);
    joined.counted_apart.add(games.counted(scoring));
  }
  finish_opening();
}

/// A game that several tournaments have played is in the sums of each, but must count only once.
void remove_shared_repeats(const Database& database, const SourceIndex& sources, Tally& tally) {
  Query row = database.query(R"sql(
    SELECT first, second, opening, tournament_id, numbers
    FROM opening_summary INDEXED BY shared_opening
    WHERE shared ORDER BY first, second, opening)sql");
  for_each_joined_opening(row, sources, tally.scoring(), [&](const JoinedOpening& joined) {
    Pairing change{.bot = joined.bot,
                   .opponent = joined.opponent,
                   .counted = joined.games.counted(tally.scoring())};
    change.counted.add(joined.counted_apart, -1);
    tally.add(change);
  });
}

/// The time that this takes grows with the pairings, but not with their games. `summaries` is the
/// number of rows that the sources have in `opening_summary`.
void load_opening_sample(const Database& database, const SourceIndex& sources,
                         std::int64_t summaries, Tally& tally) {
  constexpr double kLeastRows = 10'000;
  constexpr double kOpeningsPerPairing = 10;
  std::set<std::pair<std::int64_t, std::int64_t>> pairings;
  Query pairing(database, "SELECT first, second FROM game_count WHERE tournament_id = ?");
  for (const auto& [tournament, entries] : sources) {
    for (pairing.with(tournament); pairing.next();)
      pairings.emplace(pairing.integer("first"), pairing.integer("second"));
  }
  const double wanted =
      std::max(kLeastRows, kOpeningsPerPairing * static_cast<double>(pairings.size()));
  tally.sample_openings(wanted / std::max(wanted, static_cast<double>(summaries)));

  Query row(database, R"sql(
    SELECT first, second, opening, tournament_id, numbers FROM opening_summary
    WHERE (first, second) = (?, ?) AND opening <= ? ORDER BY opening)sql");
  for (const auto& [first, second] : pairings) {
    for_each_joined_opening(row.with(first, second, tally.last_sampled_opening()), sources,
                            tally.scoring(), [&](const JoinedOpening& joined) {
                              tally.add_to_sample(joined.bot, joined.opponent, joined.opening,
                                                  joined.games);
                            });
  }
}

}  // namespace

void for_each_series(const Database& database, const OutcomeSource& source,
                     const std::function<void(const GameKey&, const Series&)>& visit) {
  const EntryIndex& entries = source.entries;
  Query row =
      database.query("SELECT first, second, round, numbers FROM series WHERE tournament_id = ?",
                     source.tournament);
  while (row.next()) {
    const auto first = entries.find(row.integer("first"));
    const auto second = entries.find(row.integer("second"));
    if (first == entries.end() || second == entries.end()) continue;
    Series series = series_from(row.text("numbers"));
    series.pairing.bot = first->second;
    series.pairing.opponent = second->second;
    visit({first->second, second->second, row.small("round")}, series);
  }
}

Tally scan_tally(const Database& database, std::span<const OutcomeSource> sources, int bots,
                 Scoring scoring) {
  Tally tally(bots, scoring);
  if (std::ranges::any_of(sources, &OutcomeSource::shares_openings)) tally.sample_openings(1);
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
  SourceIndex all;
  SourceIndex sharing;
  std::int64_t opening_summaries = 0;
  for (const OutcomeSource& source : sources) {
    all[source.tournament] = &source.entries;
    if (source.shares_openings) sharing[source.tournament] = &source.entries;
    for_each_series(database, source, [&](const GameKey&, const Series& series) {
      tally.add(series.pairing);
      if (source.shares_openings) opening_summaries += series.novelty.openings;
    });
  }
  if (sources.size() > 1) remove_shared_repeats(database, all, tally);
  if (!sharing.empty()) load_opening_sample(database, sharing, opening_summaries, tally);
  tally.finish();
  return tally;
}

std::map<std::int64_t, Pairing> pairings_of_version(const Database& database, std::int64_t ladder,
                                                    std::int64_t version, std::int64_t most) {
  Query row = database.query(R"sql(
      SELECT first, second, numbers FROM (
        SELECT * FROM (SELECT first, second FROM game_count
          WHERE (tournament_id, first) = (?1, ?2) ORDER BY second DESC LIMIT ?3)
        UNION ALL
        SELECT * FROM (SELECT first, second FROM game_count INDEXED BY game_count_by_second
          WHERE (tournament_id, second) = (?1, ?2) ORDER BY first DESC LIMIT ?3))
      CROSS JOIN series USING (first, second) WHERE tournament_id = ?1)sql",
                             ladder, version, most);
  std::map<std::int64_t, Pairing> pairings;
  while (row.next()) {
    const Pairing pairing = series_from(row.text("numbers")).pairing;
    const bool is_first = row.integer("first") == version;
    pairings[row.integer(is_first ? "second" : "first")] = is_first ? pairing : pairing.flipped();
  }
  return pairings;
}

Tally tally_among(const Database& database, std::int64_t ladder,
                  const std::vector<std::int64_t>& versions, Scoring scoring) {
  Query row = database.query(R"sql(
      WITH chosen AS MATERIALIZED (SELECT key, value FROM json_each(?2))
      SELECT a.key AS bot, b.key AS opponent, numbers FROM chosen a CROSS JOIN chosen b
      CROSS JOIN series ON (tournament_id, first, second) = (?1, a.value, b.value))sql",
                             ladder, fmt::format("[{}]", fmt::join(versions, ",")));
  Tally tally(static_cast<int>(versions.size()), scoring);
  while (row.next()) {
    Pairing pairing = series_from(row.text("numbers")).pairing;
    pairing.bot = row.small("bot");
    pairing.opponent = row.small("opponent");
    tally.add(pairing);
  }
  tally.finish();
  return tally;
}

}  // namespace congkak::arena
