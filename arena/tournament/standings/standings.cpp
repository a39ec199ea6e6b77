#include "arena/tournament/standings/standings.hpp"

#include <algorithm>

#include "arena/store/outcomes.hpp"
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
    if (version.label() == anchor->bot) return Pin{static_cast<int>(i), anchor->elo};
    if (version.name == anchor->bot &&
        (!pin || version.number > entries[pin->bot].version.number)) {
      pin = Pin{static_cast<int>(i), anchor->elo};
    }
  }
  return pin;
}

Standings rate_together(const Database& database, const std::vector<StoredTournament>& tournaments,
                        const StoredTournament& chosen) {
  std::vector<Entry> entries;
  std::vector<OutcomeSource> sources;
  std::vector<std::string> names;
  Matchmaking matchmaking = format_of(chosen.format).matchmaking();
  for (const auto& tournament : tournaments) {
    names.push_back(tournament.name);
    if (format_of(tournament.format).matchmaking() == Matchmaking::by_results)
      matchmaking = Matchmaking::by_results;
    EntryIndex& index = sources.emplace_back(OutcomeSource{tournament.id}).entries;
    for (const Entry& entry : tournament.rated_entries()) {
      const auto known = std::ranges::find_if(entries, [&](const Entry& rated) {
        return rated.version.id == entry.version.id && rated.time == entry.time;
      });
      index[entry.version.id] = static_cast<int>(known - entries.begin());
      if (known == entries.end()) entries.push_back(entry);
    }
  }
  Tally tally =
      load_tally(database, sources, static_cast<int>(entries.size()), chosen.conditions.scoring);
  const bool has_openings = std::ranges::none_of(tournaments, [](const StoredTournament& one) {
    return one.conditions.openings == to_string(OpeningSpec{});
  });
  Ratings ratings = rate(tally, pin_of(chosen.anchor, entries), matchmaking);
  return {std::move(entries), std::move(tally), std::move(ratings), std::move(names), has_openings};
}

std::vector<StoredTournament> alike_tournaments(const Database& database,
                                                const StoredTournament& tournament) {
  std::vector<StoredTournament> alike;
  for (const auto id : tournament_ids(database)) {
    StoredTournament other = load_tournament(database, id);
    if (other.purpose.is_rated() == tournament.purpose.is_rated() &&
        other.conditions.rules == tournament.conditions.rules &&
        other.conditions.time == tournament.conditions.time &&
        other.conditions.scoring == tournament.conditions.scoring) {
      alike.push_back(std::move(other));
    }
  }
  return alike;
}

}  // namespace

std::vector<RatingRow> Standings::rows() const {
  std::vector<RatingRow> ranked;
  for (const int bot : ratings.ranking) {
    const Totals& totals = tally.totals(bot);
    const Rating& rating = ratings.of_bot[bot];
    const auto when = [](bool known, double value) {
      return known ? std::optional(value) : std::nullopt;
    };
    const bool is_level = !ranked.empty() && are_level(rating, ratings.of_bot[ranked.back().bot]);
    ranked.push_back({.version_id = entries[bot].version.id,
                      .rank = is_level ? ranked.back().rank : static_cast<int>(ranked.size()) + 1,
                      .elo = when(rating.error.has_value(), rating.elo),
                      .error = rating.error,
                      .score = when(totals.possible > 0, totals.score()),
                      .margin = when(totals.played_out > 0, totals.margin()),
                      .games = totals.games(),
                      .wins = totals.wins,
                      .draws = totals.draws,
                      .losses = totals.losses,
                      .faults = totals.faults,
                      .bot = bot});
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
  refresh_summaries(database, tournament.id);
  store_ratings(database, tournament.id, standings_of(database, tournament).rows());
}

}  // namespace congkak::arena
