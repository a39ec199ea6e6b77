#include "arena/tournament/standings/standings.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "arena/formats/games.hpp"
#include "arena/store/lookups.hpp"
#include "arena/store/outcomes.hpp"
#include "arena/store/set_aside.hpp"
#include "arena/store/summaries.hpp"
#include "arena/store/tallies.hpp"
#include "arena/tournament/standings/active_entries.hpp"

namespace congkak::arena {
namespace {

/// The anchored bot's newest version.
std::optional<Pin> pin_of(const std::optional<Anchor>& anchor, const std::vector<Entry>& entries) {
  std::optional<Pin> pin;
  for (std::size_t i = 0; anchor && i < entries.size(); ++i) {
    const BotVersion& version = entries[i].version;
    if (version.label() == anchor->bot) return Pin{{static_cast<int>(i)}, anchor->elo};
    if (version.name == anchor->bot &&
        (!pin || version.number > entries[pin->bots[0]].version.number)) {
      pin = Pin{{static_cast<int>(i)}, anchor->elo};
    }
  }
  return pin;
}

/// The first version of each of a ladder's first references, so that no later change moves the
/// scale.
Pin pin_of(const std::vector<std::string>& references, const std::vector<Entry>& entries) {
  std::map<std::string, int> first_versions;
  for (int bot = 0; bot < std::ssize(entries); ++bot) {
    const BotVersion& version = entries[bot].version;
    if (std::ranges::count(references, version.name) == 0) continue;
    int& first = first_versions.try_emplace(version.name, bot).first->second;
    if (version.number < entries[first].version.number) first = bot;
  }
  Pin pin;
  for (const auto& [name, bot] : first_versions) pin.bots.push_back(bot);
  return pin;
}

/// A disqualified team's games count for nothing, whichever version played them.
std::vector<Entry> earlier_versions(const StoredTournament& ladder) {
  std::set<std::string> disqualified;
  for (const Entry& entry : ladder.entries) {
    if (entry.disqualified) disqualified.insert(entry.version.name);
  }
  std::vector<Entry> earlier = ladder.entries;
  std::erase_if(earlier, [&](const Entry& entry) {
    return entry.rated() || disqualified.contains(entry.version.name);
  });
  std::ranges::sort(earlier, std::greater(), [](const Entry& entry) { return entry.version.id; });
  return earlier;
}

Standings ladder_standings(const Database& database, const StoredTournament& ladder) {
  std::vector<Entry> current = ladder.rated_entries();
  std::vector<Entry> earlier = earlier_versions(ladder);
  std::vector<Entry> all = current;
  all.insert(all.end(), earlier.begin(), earlier.end());
  OutcomeSource source{.tournament = ladder.id, .shares_openings = shares_openings(ladder)};
  for (int bot = 0; bot < std::ssize(all); ++bot) source.entries[all[bot].version.id] = bot;
  Tally tally =
      load_tally(database, {&source, 1}, static_cast<int>(all.size()), ladder.conditions.scoring);
  const Pin pin = pin_of(ladder.anchor, all).value_or(pin_of(ladder.scale_bots.value(), all));
  Ratings ratings = rate(tally, pin, Matchmaking::by_results, static_cast<int>(earlier.size()));
  return {std::move(current), std::move(earlier), std::move(tally),
          std::move(ratings), {ladder.name},      ladder.has_openings()};
}

/// Of every entry of a ladder. Those that are in neither list of the standings get no rating.
std::vector<VersionRating> version_ratings(const StoredTournament& ladder,
                                           const Standings& standings) {
  std::map<std::int64_t, VersionRating> rated;
  for (const RatingRow& row : standings.rows())
    rated[row.version_id] = {.elo = row.elo, .error = row.error, .games = row.games};
  for (std::size_t i = 0; i < standings.earlier.size(); ++i) {
    const auto& [elo, error] = standings.ratings.earlier[i];
    const Totals& totals = standings.tally.totals(static_cast<int>(standings.entries.size() + i));
    rated[standings.earlier[i].version.id] = {.elo = elo, .error = error, .games = totals.games()};
  }
  std::vector<VersionRating> all;
  all.reserve(ladder.entries.size());
  for (const Entry& entry : ladder.entries)
    all.emplace_back(rated[entry.version.id]).version_id = entry.version.id;
  return all;
}

Standings rate_together(const Database& database, const std::vector<StoredTournament>& tournaments,
                        const StoredTournament& chosen) {
  if (tournaments.size() == 1 && chosen.scale_bots) return ladder_standings(database, chosen);
  std::multiset<std::string> seeds;  // Tournaments with one seed have the same openings.
  for (const auto& tournament : tournaments) seeds.insert(tournament.conditions.seed);
  std::vector<Entry> entries;
  std::map<std::pair<std::int64_t, std::string>, int> numbers;  // By version and time control.
  std::vector<OutcomeSource> sources;
  std::vector<std::string> names;
  Matchmaking matchmaking = format_of(chosen.format).matchmaking();
  for (const auto& tournament : tournaments) {
    names.push_back(tournament.name);
    if (format_of(tournament.format).matchmaking() == Matchmaking::by_results)
      matchmaking = Matchmaking::by_results;
    const bool shares = shares_openings(tournament) ||
                        (tournament.has_openings() && seeds.count(tournament.conditions.seed) > 1);
    EntryIndex& index = sources.emplace_back(OutcomeSource{tournament.id, {}, shares}).entries;
    for (const Entry& entry : tournament.rated_entries()) {
      const auto [known, is_new] =
          numbers.try_emplace({entry.version.id, entry.time}, static_cast<int>(entries.size()));
      index[entry.version.id] = known->second;
      if (is_new) entries.push_back(entry);
    }
  }
  Tally tally =
      load_tally(database, sources, static_cast<int>(entries.size()), chosen.conditions.scoring);
  Ratings ratings = rate(tally, pin_of(chosen.anchor, entries), matchmaking);
  return {std::move(entries), {},
          std::move(tally),   std::move(ratings),
          std::move(names),   std::ranges::all_of(tournaments, &StoredTournament::has_openings)};
}

std::vector<StoredTournament> alike_tournaments(const Database& database,
                                                const StoredTournament& tournament) {
  if (!tournament.purpose.is_rated()) return {load_tournament(database, tournament.id)};
  std::vector<TournamentName> all = tournament_names(database);
  std::ranges::sort(all, {}, &TournamentName::id);
  std::vector<StoredTournament> alike;
  for (const auto& [id, name] : all) {
    const StoredTournament other = load_settings(database, id);
    if (other.purpose.is_rated() && other.conditions.rules == tournament.conditions.rules &&
        other.conditions.time == tournament.conditions.time &&
        other.conditions.scoring == tournament.conditions.scoring) {
      alike.push_back(load_tournament(database, id));
    }
  }
  return alike;
}

void set_aside_unscheduled_games(const Database& database, const StoredTournament& tournament) {
  if (format_of(tournament.format).pairings != Pairings::in_rounds) return;
  const ActiveEntries active(tournament.format, tournament.entries);
  auto asked = replay_stored(*make_schedule(active.lineup(tournament)),
                             stored_games(database, tournament.id, active));
  // The games of a disqualified bot keep that as their status.
  OutcomeSource rated{tournament.id, active.index()};
  std::erase_if(rated.entries,
                [&](const auto& entry) { return active.entries[entry.second].disqualified; });
  set_games_aside(database, rated, [&](const GameKey& first) { return asked[first]; });
}

}  // namespace

RatingRow rating_row(std::int64_t version, const Totals& totals, const Rating& rating) {
  const auto when = [](bool known, double value) {
    return known ? std::optional(value) : std::nullopt;
  };
  return {.version_id = version,
          .elo = when(rating.error.has_value(), rating.elo),
          .error = rating.error,
          .score = when(totals.possible > 0, totals.score()),
          .margin = when(totals.played_out > 0, totals.margin()),
          .games = totals.games(),
          .wins = totals.wins,
          .draws = totals.draws,
          .losses = totals.losses,
          .faults = totals.faults,
          .los = rating.los};
}

std::vector<RatingRow> Standings::rows() const {
  std::vector<std::optional<int>> groups(entries.size());
  for (std::size_t group = 0; group < ratings.groups.size(); ++group) {
    for (const int bot : ratings.groups[group]) groups[bot] = static_cast<int>(group) + 1;
  }
  std::vector<RatingRow> ranked;
  for (const int bot : ratings.ranking) {
    const Rating& rating = ratings.of_bot[bot];
    const bool is_level = !ranked.empty() && are_level(rating, ratings.of_bot[ranked.back().bot]);
    RatingRow row = rating_row(entries[bot].version.id, tally.totals(bot), rating);
    row.rank = is_level ? ranked.back().rank : static_cast<int>(ranked.size()) + 1;
    row.group = groups[bot];
    row.bot = bot;
    ranked.push_back(row);
  }
  return ranked;
}

std::string Standings::label(int bot) const {
  const Entry& entry = entries[bot];
  const auto count = [&](auto alike) { return std::ranges::count_if(entries, alike); };
  if (count([&](const Entry& other) { return other.version.id == entry.version.id; }) > 1) {
    return entry.version.label() + " (" + entry.time + ")";
  }
  const bool shared =
      count([&](const Entry& other) { return other.version.name == entry.version.name; }) > 1;
  return shared ? entry.version.label() : entry.version.name;
}

Standings standings_of(const Database& database, const StoredTournament& tournament) {
  return rate_together(database, {tournament}, tournament);
}

Standings pooled_standings(const Database& database, const StoredTournament& tournament) {
  return rate_together(database, alike_tournaments(database, tournament), tournament);
}

StoredTournament latest_alike(const Database& database, const StoredTournament& tournament) {
  return std::ranges::max(alike_tournaments(database, tournament), {}, &StoredTournament::last_run);
}

bool settle(const Database& database, std::int64_t tournament) {
  Transaction transaction(database);
  const StoredTournament stored = load_tournament(database, tournament);
  refresh_ratings(database, stored);
  const bool finished = update_completion(database, stored);
  transaction.commit();
  return finished;
}

void refresh_ratings(const Database& database, const StoredTournament& tournament) {
  set_aside_unscheduled_games(database, tournament);
  refresh_summaries(database, tournament.id);
  store_standings(database, tournament, standings_of(database, tournament));
}

void store_standings(const Database& database, const StoredTournament& tournament,
                     const Standings& standings) {
  store_ratings(database, tournament.id, standings.rows());
  if (tournament.scale_bots)
    store_version_ratings(database, tournament.id, version_ratings(tournament, standings));
}

}  // namespace congkak::arena
