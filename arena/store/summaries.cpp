#include "arena/store/summaries.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/store/outcomes.hpp"
#include "arena/store/summary_rows.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {
namespace {

/// When a pairing is summed up again, at most about this many of its games are in memory at once.
constexpr std::size_t kGamesPerChunk = 50'000;

bool same_series(const GameKey& one, const GameKey& other) {
  return one.first == other.first && one.second == other.second && one.round == other.round;
}

class SummaryWriter {
 public:
  SummaryWriter(const Database& database, std::int64_t tournament,
                const std::vector<std::int64_t>& version_ids)
      : tournament_(tournament),
        version_ids_(version_ids),
        scoring_(scoring_of(database, tournament)),
        games_(database, tournament, version_ids),
        summaries_(database),
        put_series_(database, R"sql(
          INSERT OR REPLACE INTO series (tournament_id, first, second, round, numbers)
          VALUES (?, ?, ?, ?, ?))sql"),
        put_opening_(database, R"sql(
          INSERT INTO opening_summary (tournament_id, first, second, opening, numbers, shared)
          VALUES (?1, ?2, ?3, ?4, ?5, EXISTS (SELECT 1 FROM opening_summary
                                              WHERE (first, second, opening) = (?2, ?3, ?4)))
          ON CONFLICT DO UPDATE SET numbers = ?5)sql"),
        share_opening_(database, R"sql(
          UPDATE opening_summary SET shared = 1
          WHERE (first, second, opening) = (?2, ?3, ?4) AND tournament_id != ?1 AND NOT shared)sql"),
        met_elsewhere_(database, R"sql(
          SELECT 1 FROM game_count INDEXED BY game_count_by_pairing
          WHERE (first, second) = (?2, ?3) AND tournament_id != ?1)sql") {}

  /// `games` are of one series, sorted by number. If the other game of a pair is stored but is not
  /// among them, it must be in the summaries already.
  void add(std::span<const Outcome> games) {
    const GameKey& key = games.front().key;
    const PairingId id{tournament_, version_ids_[key.first], version_ids_[key.second]};
    Series series = summaries_.series(id, key.round).value_or(Series{});
    series.pairing.bot = key.first;
    PairingCounter counter(series.pairing, scoring_);
    counter.resume(series.novelty,
                   [&](std::uint64_t opening) { return summaries_.opening(id, opening); });
    for (std::size_t i = 0; i < games.size(); ++i) {
      GameKey partner = games[i].key;
      partner.number ^= 1;
      if (i + 1 < games.size() && games[i + 1].key == partner) {
        counter.add_pair(games[i], games[i + 1]);
        ++i;
      } else if (const auto single = games_.find(partner)) {
        counter.complete_pair(*single, games[i]);
      } else {
        counter.add_single(games[i]);
      }
    }
    series.pairing = counter.pairing();
    series.novelty = counter.novelty();
    series.end = std::max(series.end, games.back().key.number + 1);
    series.first_missing = first_missing(series, games);
    put_series_.with(id.tournament, id.first, id.second, key.round, to_numbers(series)).run();
    put_openings(id, counter);
  }

 private:
  std::int64_t first_missing(const Series& series, std::span<const Outcome> added) {
    if (series.pairing.games_played() == series.end) return series.end;
    GameKey key = added.front().key;
    key.number = series.first_missing;
    while (std::ranges::binary_search(added, key, {}, &Outcome::key) || games_.find(key))
      ++key.number;
    return key.number;
  }

  void put_openings(const PairingId& id, const PairingCounter& counter) {
    const bool may_be_shared = met_elsewhere_.with(id.tournament, id.first, id.second).next();
    met_elsewhere_.reset();
    for (const auto& [opening, games] : counter.openings()) {
      put_opening_.with(id.tournament, id.first, id.second, opening, to_numbers(games)).run();
      if (may_be_shared) share_opening_.with(id.tournament, id.first, id.second, opening).run();
    }
  }

  std::int64_t tournament_;
  const std::vector<std::int64_t>& version_ids_;
  Scoring scoring_;
  OutcomeFinder games_;
  SummaryFinder summaries_;
  Query put_series_;
  Query put_opening_;
  Query share_opening_;
  Query met_elsewhere_;
};

std::string add_fault_counts_sql(const std::string& condition) {
  constexpr std::string_view kSql = R"sql(
    INSERT INTO fault_count (tournament_id, first, second, by_second, reason, faults, first_game)
    {}
    ON CONFLICT DO UPDATE SET faults = faults + excluded.faults)sql";
  return fmt::format(kSql, fault_counts_sql(condition));
}

void sum_up_again(const Database& database, const PairingId& id) {
  const std::string of_pairing = "(tournament_id, first, second) = (?, ?, ?)";
  const auto change = [&](const std::string& sql) {
    database.query(sql, id.tournament, id.first, id.second).run();
  };
  for (const char* table : {"series", "opening_summary", "fault_count"}) {
    change(fmt::format("DELETE FROM {} WHERE {}", table, of_pairing));
  }
  const std::vector version_ids{id.first, id.second};
  SummaryWriter writer(database, id.tournament, version_ids);
  std::vector<Outcome> chunk;
  for_each_outcome(
      database, id.tournament, {{id.first, 0}, {id.second, 1}}, [&](const Outcome& game) {
        const bool is_full = chunk.size() >= kGamesPerChunk && game.key.number % 2 == 0;
        if (is_full || (!chunk.empty() && !same_series(chunk.back().key, game.key))) {
          writer.add(chunk);
          chunk.clear();
        }
        chunk.push_back(game);
      });
  if (!chunk.empty()) writer.add(chunk);
  change(add_fault_counts_sql(of_pairing));
  change("UPDATE game_count SET summed = games WHERE " + of_pairing);
}

}  // namespace

std::string fault_counts_sql(const std::string& condition) {
  constexpr std::string_view kSql = R"sql(
    SELECT tournament_id, first, second, f.seat != g.number % 2 AS by_second, f.reason,
           count(*) AS faults, min(g.id) AS first_game
    FROM game g CROSS JOIN fault f ON f.game_id = g.id
    WHERE NOT voided AND {}
    GROUP BY 1, 2, 3, 4, 5)sql";
  return fmt::format(kSql, condition);
}

bool is_summed(const Database& database, std::int64_t tournament) {
  return !database.number(R"sql(
      SELECT 1 FROM game_count INDEXED BY game_count_not_summed
      WHERE tournament_id = ? AND summed != games)sql",
                          tournament);
}

void add_to_summaries(const Database& database, std::int64_t tournament,
                      const std::vector<std::int64_t>& version_ids, std::vector<Outcome> games,
                      std::int64_t first_id) {
  std::ranges::sort(games, {}, &Outcome::key);
  SummaryWriter writer(database, tournament, version_ids);
  // If a pairing's summaries were out of date, `summed` stays below `games`, so they still are.
  Query count(
      database,
      "UPDATE game_count SET summed = summed + ? WHERE (tournament_id, first, second) = (?, ?, ?)");
  for (auto start = games.begin(); start != games.end();) {
    const GameKey key = start->key;
    const auto end = std::find_if(start, games.end(),
                                  [&](const Outcome& game) { return !same_series(game.key, key); });
    writer.add({start, end});
    count.with(end - start, tournament, version_ids[key.first], version_ids[key.second]).run();
    start = end;
  }
  if (std::ranges::any_of(games, is_fault, &Outcome::reason)) {
    database
        .query(add_fault_counts_sql("g.id BETWEEN ? AND ?"), first_id,
               database.number("SELECT max(id) FROM game"))
        .run();
  }
}

void refresh_summaries(const Database& database, std::int64_t tournament) {
  std::vector<PairingId> outdated;
  Query row = database.query(
      "SELECT first, second FROM game_count WHERE tournament_id = ? AND summed != games",
      tournament);
  while (row.next()) outdated.push_back({tournament, row.integer("first"), row.integer("second")});
  for (const PairingId& id : outdated) sum_up_again(database, id);
}

}  // namespace congkak::arena
