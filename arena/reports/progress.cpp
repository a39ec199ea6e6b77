#include "arena/reports/progress.hpp"

#include <algorithm>

#include "arena/store/overviews.hpp"
#include "arena/store/run_lock.hpp"
#include "arena/tournament/standings/active_entries.hpp"

namespace congkak::arena {
namespace {

/// A walkover changes who meets later, so only the schedule knows which stored games still count.
std::int64_t count_scheduled(const Database& database, const StoredTournament& tournament,
                             const ActiveEntries& active) {
  const StoredGames stored = stored_games(database, tournament.id, active);
  const auto schedule = make_schedule(active.lineup(tournament));
  std::int64_t done = 0;
  while (const auto key = schedule->next()) {
    if (const auto outcome = stored.game(*key)) {
      schedule->record(*outcome);
      ++done;
    }
  }
  return done;
}

std::int64_t count_rated_games(const Database& database, const StoredTournament& settings) {
  // On a ladder, the games of replaced versions count too.
  if (settings.scale_bots)
    return count_games(database, settings.id) - count_void_games(database, settings.id);
  const StoredTournament tournament =
      settings.entries.empty() ? load_tournament(database, settings.id) : settings;
  if (tournament.rulings == 0 && std::ranges::all_of(tournament.entries, &Entry::rated))
    return count_games(database, tournament.id);
  const ActiveEntries active(tournament.format, tournament.entries);
  if (active.names.size() < 2) return 0;
  return format_of(tournament.format).pairings == Pairings::in_rounds
             ? count_scheduled(database, tournament, active)
             : count_stored(database, {tournament.id, active.index()}, active.lineup(tournament),
                            tournament.shard);
}

}  // namespace

std::string kind_of(const StoredTournament& tournament) {
  return tournament.format.sprt ? "sequential test" : tournament.format.name;
}

std::string_view state_of(const Database& database, const StoredTournament& tournament) {
  if (!tournament.finished.empty()) return "finished";
  return is_running(database.path(), tournament.name) ? "running" : "unfinished";
}

std::int64_t games_done(const Database& database, const StoredTournament& tournament) {
  const std::int64_t done = count_rated_games(database, tournament);
  return tournament.finished.empty() ? std::min(done, tournament.planned.value_or(done)) : done;
}

}  // namespace congkak::arena
