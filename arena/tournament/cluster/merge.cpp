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

/// A tournament, as known from the databases that have been checked so far.
struct Seen {
  StoredTournament tournament;
  std::string path;  ///< The first database that had it.
};

/// Adds the other tournament's new bots to `known`. Returns a line for each bot on which the two
/// differ.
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
    } else if (same->time != entry.time && known.conditions.time == other.conditions.time) {
      conflicts += fmt::format("  the time of {}: was {}, is now {}\n", in_quotes(name), same->time,
                               entry.time);
    }
  }
  return conflicts;
}

void require_same_tournament(Seen& seen, const Database& source,
                             const StoredTournament& tournament) {
  const std::string& name = tournament.name;
  std::string conflicts =
      changed_settings(seen.tournament, tournament) + join_entries(seen.tournament, tournament);
  if (format_of(tournament.format).pairings == Pairings::in_rounds &&
      tournament.format.games != seen.tournament.format.games) {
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

/// Two copies of a tune can be merged only if one is an earlier state of the other.
void require_same_tune(const Database& known, const Database& source, const StoredTune& tune) {
  const std::string& name = tune.name;
  const StoredTune other = require_tune(known, name);
  std::string conflicts = changed_settings(other, tune);
  const auto ours = load_tune_pairs(known, other);
  const auto theirs = load_tune_pairs(source, tune);
  const auto [our_end, their_end] = std::ranges::mismatch(ours, theirs);
  if (our_end != ours.end() && their_end != theirs.end())
    conflicts += "  pairs: were played apart\n";
  if (conflicts.empty()) return;
  conflicts.pop_back();
  throw InputError(
      fmt::format("{}: its {} is a different tune from the one in {}, so nothing was merged:\n{}",
                  source.path(), in_quotes(name), known.path(), conflicts));
}

Merged merge_tune(const Database& source, const Database& target, const std::string& name) {
  StoredTune tune = require_tune(source, name);
  const auto known = find_tune(target, name);
  auto test = find_test(source, tune.id);
  if (!test && known) test = find_test(target, known->id);
  const std::int64_t known_pairs = known ? std::min(known->now.pairs, tune.now.pairs) : 0;
  if (!known || known_pairs < tune.now.pairs) {
    const auto pairs = load_tune_pairs(source, tune);
    const auto points = load_tune_points(source, tune);
    delete_tune(target, name);
    tune.id = store_tune(target, tune);
    store_tune_progress(target, tune, pairs, points);
  }
  if (test) store_test(target, name, test->name);
  return {name, 2 * (tune.now.pairs - known_pairs), 2 * known_pairs};
}

}  // namespace

void check_mergeable(const std::vector<std::string>& sources, const std::string& target_path) {
  std::map<std::string, Seen> seen;
  std::multimap<std::string, std::string> paths_by_tune;
  const auto look_at = [&](const Database& database) {
    for (const std::string& name : tune_names(database)) {
      for (auto [other, end] = paths_by_tune.equal_range(name); other != end; ++other)
        require_same_tune(*Database::open_to_read(other->second), database,
                          require_tune(database, name));
      paths_by_tune.emplace(name, database.path());
    }
    for (const auto id : tournament_ids(database)) {
      const StoredTournament tournament = load_tournament(database, id);
      const auto [place, is_new] =
          seen.try_emplace(tournament.name, Seen{tournament, database.path()});
      if (!is_new) require_same_tournament(place->second, database, tournament);
    }
  };
  if (const auto target = Database::open_to_read(target_path)) look_at(*target);
  for (const auto& path : sources) {
    const auto source = Database::open_to_read(path);
    if (!source) throw InputError("there are no results in " + fs::absolute(path).string());
    require_undamaged(*source);
    look_at(*source);
  }
  for (const auto& [name, path] : paths_by_tune) {
    if (!seen.contains(name)) continue;
    throw InputError(fmt::format("{} is a tune in {} and a tournament in {}, so nothing was merged",
                                 in_quotes(name), path, seen.at(name).path));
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
    merged.push_back({tournament.name, copied.games, count_games(source, id) - copied.games});
  }
  for (const std::string& name : tune_names(source))
    merged.push_back(merge_tune(source, target, name));
  transaction.commit();
  return merged;
}

}  // namespace congkak::arena
