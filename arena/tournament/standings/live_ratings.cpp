#include "arena/tournament/standings/live_ratings.hpp"

#include <algorithm>

#include "arena/store/tallies.hpp"

namespace congkak::arena {
namespace {

/// After a piece of work, so many times as long passes before the next.
constexpr int kRestPerWork = 10;
constexpr std::chrono::milliseconds kQuickFit{300};

void rate_from_own_games(const Database& database, const StoredTournament& ladder,
                         std::int64_t version) {
  Totals totals;
  std::vector<KnownOpponent> opponents;
  for (const auto& [other, pairing] : pairings_of_version(database, ladder.id, version)) {
    const auto known = find_version_rating(database, ladder.id, other);
    // The opponent is a newcomer too, or is disqualified. The next fit decides whether these count.
    if (!known) continue;
    totals += pairing.totals(ladder.conditions.scoring);
    opponents.push_back({pairing.counted, *known->elo, known->error.value_or(0)});
  }
  RatingRow row = rating_row(version, totals, rate_against(opponents));
  if (!row.elo) return;
  row.group = 1;
  update_rating(database, ladder.id, row);
  store_version_ratings(database, ladder.id, {{version, row.elo, row.error, row.games}});
}

}  // namespace

void LiveRatings::note_change(std::int64_t version) {
  to_rate_.insert(version);
  changed_since_fit_.insert(version);
  // More changes usually follow the first, so a long fit waits for them.
  if (!std::exchange(needs_fit_, true))
    next_fit_ = std::max(next_fit_, Time::now() + kRestPerWork * fit_time_);
}

void LiveRatings::note_change_of_all() {
  needs_fit_ = true;
  next_fit_ = {};
}

void LiveRatings::rate_changed_versions(const Database& database) {
  const auto start = Time::now();
  for (const std::int64_t version : std::exchange(to_rate_, {})) {
    // A reference holds the scale, and has far too many games.
    const std::string name = load_version(database, version).name;
    if (std::ranges::count(ladder_.format.references, name) == 0)
      rate_from_own_games(database, ladder_, version);
  }
  next_rating_ = start + kRestPerWork * (Time::now() - start);
}

void LiveRatings::store_fit(const Database& database) {
  const bool had_changes = std::exchange(needs_fit_, true);
  const WholeFit fit = fit_.get();
  const auto start = Time::now();
  Transaction transaction(database);
  // A ruling changes which games count, and stores ratings of its own.
  if (has_new_ruling(database, fit.ladder)) return;
  store_standings(database, fit.ladder, fit.standings);
  match_ratings_to_entries(database, ladder_.id);
  to_rate_ = changed_since_fit_;
  rate_changed_versions(database);
  transaction.commit();
  needs_fit_ = had_changes;
  fit_time_ = fit.took + (Time::now() - start);
  next_fit_ = Time::now() + kRestPerWork * fit_time_;
}

void LiveRatings::update(const Database& database) {
  if (fit_.valid() && fit_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
    store_fit(database);
  if (!to_rate_.empty() && Time::now() >= next_rating_) {
    Transaction transaction(database);
    rate_changed_versions(database);
    transaction.commit();
  }
  if (!needs_fit_ || fit_.valid() || Time::now() < next_fit_) return;
  fit_ = std::async(std::launch::async, [path = database.path(), id = ladder_.id] {
    const auto start = Time::now();
    const auto reader = Database::open_to_read(path);
    if (!reader)
      throw Failure("the database " + path + " was deleted or moved while it was in use");
    const Transaction snapshot(*reader, Transaction::Kind::reading);
    StoredTournament ladder = load_tournament(*reader, id);
    Standings standings = standings_of(*reader, ladder);
    return WholeFit{std::move(ladder), std::move(standings), Time::now() - start};
  });
  needs_fit_ = false;
  changed_since_fit_.clear();
}

bool LiveRatings::settle(const Database& database) {
  // A fit that is under way may lack the last games, so it can take two.
  for (int round = 0; round < 3; ++round) {
    next_rating_ = {};
    if (fit_time_ < kQuickFit) next_fit_ = {};
    update(database);
    if (fit_time_ >= kQuickFit || !fit_.valid() ||
        fit_.wait_for(kQuickFit) != std::future_status::ready)
      break;
  }
  return !needs_fit_ && !fit_.valid();
}

}  // namespace congkak::arena
