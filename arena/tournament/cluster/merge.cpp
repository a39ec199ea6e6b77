#include "arena/tournament/cluster/merge.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/store/copying.hpp"
#include "arena/store/overviews.hpp"
#include "arena/store/soundness.hpp"
#include "arena/tournament/changes.hpp"
#include "arena/tournament/standings/active_entries.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// A tournament as the databases so far have it.
struct Seen {
  StoredTournament tournament;
  std::string path;  ///< Of the first of them.
};

/// Adds the new entries to `known`, and returns a line for each that contradicts it.
std::string join_entries(StoredTournament& known, const StoredTournament& other) {
  const StoredTournament before = known;
  std::string conflicts;
  for (const Entry& entry : other.entries) {
    const std::string& name = entry.version.name;
    const auto same = std::ranges::find_if(before.entries, [&](const Entry& one) {
      return one.version.name == name && one.version.hash == entry.version.hash;
    });
    if (before.current_entry(name) == nullptr) {
      known.entries.push_back(entry);
    } else if (same == before.entries.end()) {
      conflicts += fmt::format("  the bot {}: is another version\n", in_quotes(name));
    } else if (same->time != entry.time && known.time == other.time) {
      conflicts += fmt::format("  the time of {}: was {}, is now {}\n", in_quotes(name), same->time,
                               entry.time);
    }
  }
  return conflicts;
}

void check_against(Seen& seen, const Database& source, const StoredTournament& tournament) {
  const std::string& name = tournament.spec.name;
  std::string conflicts =
      changed_settings(seen.tournament, tournament) + join_entries(seen.tournament, tournament);
  if (pairs_by_results(tournament.spec.format) &&
      tournament.spec.games != seen.tournament.spec.games) {
    conflicts += "  games: is another number\n";
  }
  if (!conflicts.empty()) {
    conflicts.pop_back();
    throw InputError(fmt::format(
        "{}: its {} is a different tournament from the one in {}, so nothing was merged:\n{}",
        source.path(), in_quotes(name), seen.path, conflicts));
  }
  if (has_other_rulings(source, *Database::open_to_read(seen.path), name)) {
    throw InputError(
        fmt::format("{} has rulings on {} that {} lacks, so nothing was merged; merge into the "
                    "database that has the rulings",
                    source.path(), in_quotes(name), seen.path));
  }
}

}  // namespace

void check_mergeable(const std::vector<std::string>& sources, const std::string& target_path) {
  std::map<std::string, Seen> seen;
  const auto look_at = [&](const Database& database) {
    for (const auto id : tournament_ids(database)) {
      const StoredTournament tournament = load_tournament(database, id);
      const auto [place, is_new] =
          seen.try_emplace(tournament.spec.name, Seen{tournament, database.path()});
      if (!is_new) check_against(place->second, database, tournament);
    }
  };
  if (const auto target = Database::open_to_read(target_path)) look_at(*target);
  for (const auto& path : sources) {
    const auto source = Database::open_to_read(path);
    if (!source) throw InputError("there are no results in " + fs::absolute(path).string());
    require_undamaged(*source);
    look_at(*source);
  }
}

std::vector<Merged> merge_games(const Database& source, const Database& target) {
  Copier copier(source, target);
  Transaction transaction(target);
  std::vector<Merged> merged;
  for (const auto id : tournament_ids(source)) {
    const StoredTournament tournament = load_tournament(source, id);
    const Copier::Copied copied = copier.copy_tournament(tournament);
    store_progress(target, copied.tournament, {load_tournament(target, copied.tournament).planned});
    merged.push_back({tournament.spec.name, copied.games, count_games(source, id) - copied.games});
  }
  transaction.commit();
  return merged;
}

}  // namespace congkak::arena
